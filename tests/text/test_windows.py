from hypothesis import given, settings
from hypothesis import strategies as st

from polyseme.text.tokens import sentence_spans, token_spans
from polyseme.text.windows import MAX_PIECES, windows


def cut(spans, text):
    return [text[start:end] for start, end in spans]


def test_addresses_numbers_and_contractions_are_tokens():
    text = "Dr. Li won’t mail jo@example.org, see https://a.io/x?y=1. It's $3.50 in the U.S."
    assert cut(token_spans(text), text) == [
        *("Dr.", "Li", "won’t", "mail", "jo@example.org", ",", "see", "https://a.io/x?y=1", "."),
        *("It", "'s", "$", "3.50", "in", "the", "U.S."),
    ]


def test_sentences_end_at_stops_and_blank_lines_but_not_at_wrapped_lines():
    text = 'A heading\n\nMr. Fox said "go." We went\nhome.'
    assert cut(sentence_spans(text), text) == ["A heading", 'Mr. Fox said "go."', "We went\nhome."]


def test_a_short_opening_sentence_gets_the_words_before_it():
    _, second, *_ = windows("We fished in the river. " * 60, lambda _: 1)
    assert second.lead > 0
    assert second.forms[second.lead] == "We"


@settings(derandomize=True, max_examples=40, deadline=None)
@given(
    st.lists(st.sampled_from(["word ", "longer ", ". ", ",", "-", "\n\n", "é"])),
    st.integers(1, 150),
)
def test_windows_fit_and_cover_every_token_once(chunks, repeats):
    text = "".join(chunks) * repeats
    found = list(windows(text, lambda form: min(len(form), 10)))
    covered = [span for window in found for span in window.spans[window.lead :]]
    assert [span for span in covered if text[slice(*span)].strip()] == list(token_spans(text))
    assert all(sum(min(len(form), 10) for form in window.forms) <= MAX_PIECES for window in found)
