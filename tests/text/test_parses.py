"""Parses from CoNLL-U, spaCy and word order, through the one interface."""

import sys
from importlib.util import find_spec

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme.analysis.analyser import Analyser
from polyseme.analysis.syntax import syntax_of
from polyseme.corpora.conllu import read_conllu
from polyseme.errors import InputError, MissingExtraError, ResourceError
from polyseme.text import spacy_parse
from polyseme.text.dependencies import normalised
from polyseme.text.parse import Node, Parse
from polyseme.text.passage import Passage

needs_model = pytest.mark.skipif(
    not (find_spec("spacy") and find_spec(spacy_parse.MODEL)),
    reason="needs spaCy and its model en_core_web_sm",
)
PARSERS = ["word-order", pytest.param("spacy", marks=needs_model)]


def conllu(*sentences):
    """From rows of ``form lemma tag head relation``, with commas between."""
    blocks = []
    for sentence in sentences:
        rows = (row.split() for row in sentence.split(","))
        blocks += (
            f"{n}\t{form}\t{lemma}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n"
            for n, (form, lemma, tag, head, relation) in enumerate(rows, 1)
        )
        blocks.append("\n")
    return "".join(blocks)


def triples(passage, parser="word-order"):
    return [
        (*(None if at is None else context.text_of(at) for at in triple[:3]), triple.passive)
        for context in Analyser.of().contexts([passage])
        for triple in syntax_of(context, parser).triples
    ]


def arcs(parse):
    return [
        (node.text, node.relation, None if node.head is None else parse.nodes[node.head].text)
        for node in parse.nodes
    ]


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The farmer sold his old horse.", [("sold", "farmer", "horse", False)]),
        ("The cake was eaten by hungry rats.", [("eaten", "rats", "cake", True)]),
        ("The price of oil has not risen.", [("risen", "price", None, False)]),
        (
            "She drank wine and beer.",
            [("drank", None, "wine", False), ("drank", None, "beer", False)],
        ),
        (
            "The postman  chased\nthe dog that barked.",
            [("chased", "postman", "dog", False), ("barked", "dog", None, False)],
        ),
        (
            "The children wanted to build a boat.",
            [("wanted", "children", None, False), ("build", "children", "boat", False)],
        ),
        ("", []),
    ],
)
def test_parsers_agree_on_plain_sentences(text, expected, parser):
    assert triples(Passage(text), parser) == expected


def test_word_order_stays_within_a_sentence():
    text = "Dogs bark\n\nCats sleep."
    assert [thing for _, _, thing, _ in triples(Passage(text))] in ([None], [None, None])


@pytest.mark.parametrize("parser", ["word-order", "spacy"])
def test_a_files_own_parse_is_always_used(save, parser):
    fronted = "Fish fish NOUN 3 obj, cats cat NOUN 3 nsubj, eat eat VERB 0 root"
    (passage,) = read_conllu(save("a.conllu", conllu("Oh oh INTJ 0 root", fronted)))
    assert triples(passage, parser) == [("eat", "cats", "Fish", False)]


def test_nodes_point_into_the_text(conllu_file):
    first, _ = read_conllu(conllu_file)
    assert [first.text[node.start : node.end] for node in first.parse.nodes] == [
        *("Dogs", "do", "n't", "bark", ".")
    ]
    assert first.parse.children(3, "nsubj", "aux") == [0, 1]


def test_a_file_without_heads_has_no_parse(save):
    (passage,) = read_conllu(save("a.conllu", conllu("Cats cat NOUN _ _, eat eat VERB _ _")))
    assert passage.parse is None
    assert triples(passage) == [("eat", "Cats", None, False)]


def test_spacys_labels_become_universal_ones(save):
    spacy_style = (
        "Tea tea NOUN 4 nsubj, from from ADP 1 prep, India India PROPN 2 pobj, is be AUX 0 ROOT,"
        "hot hot ADJ 4 acomp",
        "Tea tea NOUN 3 nsubjpass, is be AUX 3 auxpass, drunk drink VERB 0 ROOT,"
        "by by ADP 3 agent, men man NOUN 4 pobj, women woman NOUN 5 conj, boys boy NOUN 6 conj",
    )
    universal = (
        "Tea tea NOUN 5 nsubj, from from ADP 3 case, India India PROPN 1 nmod, is be AUX 5 cop,"
        "hot hot ADJ 0 root",
        "Tea tea NOUN 3 nsubj:pass, is be AUX 3 aux:pass, drunk drink VERB 0 root,"
        "by by ADP 5 case, men man NOUN 3 obl:agent, women woman NOUN 5 conj, boys boy NOUN 5 conj",
    )
    (ours,) = read_conllu(save("a.conllu", conllu(*spacy_style)))
    (theirs,) = read_conllu(save("b.conllu", conllu(*universal)))
    assert arcs(ours.parse) == arcs(theirs.parse)
    assert [subject for _, subject, _, _ in triples(ours)] == ["men", "women", "boys"]


def test_a_part_of_a_parse_loses_the_arcs_that_leave_it(conllu_file):
    first, _ = read_conllu(conllu_file)
    assert arcs(first.parse.within(0, 7)) == [("Dogs", "nsubj", None), ("do", "aux", None)]
    assert arcs(first.parse.within(11, 99)) == [("bark", "root", None), (".", "punct", "bark")]


RELATIONS = ["conj", "xcomp", "nsubj", "dobj", "pobj", "prep", "attr", "acl", "relcl", "agent"]


@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from(RELATIONS)), min_size=6, max_size=6))
def test_cycles_in_a_damaged_parse_do_no_harm(rows):
    nodes = [Node(at, at + 1, "x", "be", "VERB", *row) for at, row in enumerate(rows)]
    parse = Parse(normalised(nodes))
    assert {triple.verb for triple in parse.triples} == set(range(6))
    assert all(node.head in (None, *range(6)) for node in parse.nodes)


@needs_model
def test_spacy_reaches_the_end_of_a_text_longer_than_its_limit():
    text = "Odd \ud800 start" + " " * 1_000_001 + "Dogs bark."
    parse = spacy_parse.spacy_parse(text, [(0, len(text))])
    assert [text[node.start : node.end] for node in parse.nodes[-3:]] == ["Dogs", "bark", "."]


def test_what_is_missing_is_named(monkeypatch):
    monkeypatch.setattr(spacy_parse, "_pipeline", spacy_parse._pipeline.__wrapped__)
    if find_spec("spacy"):
        monkeypatch.setattr(spacy_parse, "MODEL", "en_core_web_absent")
        with pytest.raises(ResourceError, match="spacy download"):
            triples(Passage("Dogs bark."), "spacy")
    monkeypatch.setitem(sys.modules, "spacy", None)
    with pytest.raises(MissingExtraError, match="syntax"):
        triples(Passage("Dogs bark."), "spacy")
    with pytest.raises(InputError, match="word-order, spacy"):
        triples(Passage("Dogs bark."), "stanza")
