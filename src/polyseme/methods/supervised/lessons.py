"""From a caller's examples to uses and their answers, word by word."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from polyseme.analysis.analyser import Analyser
from polyseme.analysis.context import Context
from polyseme.analysis.words import Analysis
from polyseme.corpora.examples import Example
from polyseme.errors import InputError
from polyseme.lexicon import POS, Sense, spelling, wordnet
from polyseme.lexicon.english import regular_bases
from polyseme.methods.supervised.uses import Corpus, CorpusBuilder
from polyseme.methods.supervised.words import Word
from polyseme.text.passage import NO_SENSE, Passage, Token

Progress = Callable[[str, int, int], None]
"""Gets a stage's name, how much of it is done and how much there is."""

MOST_LABELS = 200


class Lesson(NamedTuple):
    word: Word
    uses: NDArray[np.intp]
    answers: NDArray[np.bool_]
    """A row a use and a column a label."""


def checked_examples(examples: Iterable[Example]) -> list[Example]:
    """With passages for texts and tuples for labels, and each text's in their order in it."""
    if isinstance(examples, str | Example) or not isinstance(examples, Iterable):
        raise InputError("give a list or other iterable of examples")
    checked = []
    for number, example in enumerate(examples, 1):
        try:
            checked.append(_checked(Example(*example)))
        except (TypeError, ValueError) as error:
            shape = "it must be (text, start, end, label)"
            raise InputError(
                f"example {number}: {error if isinstance(error, InputError) else shape}"
            ) from error
    if not checked:
        raise InputError("there are no labelled examples to learn from")
    runs = (run for _, run in groupby(checked, _text_of))
    return [example for run in runs for example in sorted(run, key=lambda one: one[1:3])]


def _checked(example: Example) -> Example:
    passage = example.text if isinstance(example.text, Passage) else Passage(example.text)
    start, end = operator.index(example.start), operator.index(example.end)
    if not isinstance(passage.text, str) or not isinstance(example.lemma, str | None):
        raise InputError("its text and its lemma must be strings")
    word = passage.text[start:end].strip()
    if not 0 <= start < end <= len(passage.text) or not spelling(word):
        raise InputError(f"{start}:{end} marks no word in a text of {len(passage.text)} characters")
    given: Any = example.labels
    labels = given if isinstance(given, list | tuple) else [given]
    if not labels or not all(isinstance(label, str) and label.strip() for label in labels):
        raise InputError("it needs a label, or a list of them, as strings")
    if not all(label.strip().isprintable() for label in labels):
        raise InputError("a label must be one line of printable characters")
    if example.pos not in (None, NO_SENSE, *POS):
        raise InputError(f"{example.pos!r} is no part of speech; use one of {', '.join(POS)}")
    start = passage.text.index(word, start)
    keys = tuple(dict.fromkeys(label.strip() for label in labels))
    return Example(passage, start, start + len(word), keys, example.lemma, example.pos)


def _text_of(example: Example) -> str:
    return example.text if isinstance(example.text, str) else example.text.text


def lessons(examples: Sequence[Example]) -> Iterator[Lesson]:
    """Each word with its examples' places and answers."""
    lexicon = wordnet()
    # A corpus's old spellings of sense keys are renewed, unless it has other labels as well.
    senses = {label: lexicon.sense_index(label) for one in examples for label in one.labels}
    keys = {label: label for label in senses}
    if None not in senses.values():
        keys = {label: lexicon.sense_keys[sense or 0] for label, sense in senses.items()}
    uses: dict[tuple[str, str | None], list[int]] = {}
    for place, word in enumerate(_words_of(examples)):
        uses.setdefault(word, []).append(place)
    for (lemma, pos), places in uses.items():
        rows = [{keys[label] for label in examples[place].labels} for place in places]
        counts = Counter(label for row in rows for label in sorted(row))
        if len(counts) > MOST_LABELS:
            raise InputError(f"{lemma!r} has {len(counts):,} labels; the limit is {MOST_LABELS:,}")
        labels = tuple(label for label, _ in counts.most_common())
        answers = np.array([[label in row for label in labels] for row in rows])
        yield Lesson(Word(lemma, pos, labels), np.array(places), answers)


def _words_of(examples: Sequence[Example]) -> Iterator[tuple[str, str | None]]:
    """Each example's lemma and part of speech: as given, as its sense key says, or by its form."""
    lexicon = wordnet()
    forms = [spelling(one.lemma or _text_of(one)[one.start : one.end]) for one in examples]
    bases = {form: _bases(form) for form in forms}
    support = Counter(base for own in bases.values() for base in own)
    support.update(
        {form: len(forms) for form, one in zip(forms, examples, strict=True) if one.lemma}
    )
    for example, form in zip(examples, forms, strict=True):
        index = lexicon.sense_index(example.labels[0])
        sense = None if index is None else Sense(lexicon, index)
        if example.lemma:
            yield "_".join(example.lemma.lower().split()), example.pos
        elif sense and spelling(sense.lemma) in bases[form]:
            yield sense.lemma, example.pos or sense.pos
        else:
            yield max(bases[form], key=support.__getitem__).replace(" ", "_"), example.pos


def _bases(form: str) -> list[str]:
    """What the form may be a form of, the likeliest first."""
    senses = sorted(wordnet().senses(form), key=lambda sense: -sense.count)
    guesses = [form, *(base for base, _ in regular_bases(form))]
    return list(dict.fromkeys([spelling(sense.lemma) for sense in senses] or guesses))


def corpus_of(
    marked: Sequence[tuple[Passage, NDArray[np.intp]]],
    analyser: Analyser,
    spacy: bool,
    progress: Progress,
) -> Corpus:
    """The uses at each passage's (start, end) rows, with vectors if the analyser encodes."""
    builder = CorpusBuilder(analyser.encode, spacy)
    for done, context in enumerate(_contexts(marked, analyser)):
        progress("Reading examples", min(done, len(marked) - 1), len(marked))
        builder.add(context)
    progress("Reading examples", len(marked), len(marked))
    return builder.corpus()


def marked_passages(examples: Sequence[Example]) -> list[tuple[Passage, NDArray[np.intp]]]:
    """The passages of checked examples, each with its examples' spans."""
    runs = (list(run) for _, run in groupby(examples, _text_of))
    return [(cast("Passage", run[0].text), np.array([one[1:3] for one in run])) for run in runs]


def _contexts(
    marked: Sequence[tuple[Passage, NDArray[np.intp]]], analyser: Analyser
) -> Iterator[Context]:
    """Contexts whose words are the marked spans. Only the windows that hold them are encoded."""
    if not analyser.encode:
        yield from (bare_context(passage, spans, analyser) for passage, spans in marked)
        return
    passages = (
        replace(passage, tokens=tuple(Token(a, b, pos=NO_SENSE) for a, b in spans.tolist()))
        for passage, spans in marked
    )
    number = 0
    for _, context in replace(analyser, joint=True).run(passages, None, None):
        if context:
            spans = marked[number][1]
            own = slice(*spans[:, 0].searchsorted([context.start, context.end]))
            yield replace(context, words=_as_words(spans[own]))
        else:
            number += 1


def bare_context(passage: Passage, spans: NDArray[np.intp], analyser: Analyser) -> Context:
    """The whole passage, with these spans for its words and no analysis."""
    return Context(wordnet(), analyser.load_model, passage, 0, len(passage.text), _as_words(spans))


def _as_words(spans: NDArray[np.intp]) -> Analysis:
    none = np.zeros(len(spans), np.intp)
    return Analysis(np.pad(spans, ((0, 0), (0, 2))), none, none, np.zeros(0, np.int32), np.zeros(0))
