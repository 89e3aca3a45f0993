import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polyseme import InputError, Tagger
from polyseme.classify.expand import expand_query, lucene_literal

# The only things that may appear: a quoted phrase, or a term whose signs are all escaped.
PHRASE = r'"(?:[^"\\]|\\.)*"'
TERM = r'(?!(?:AND|OR|NOT|TO)(?:[ )]|$))(?:[^\s+\-&|!(){}\[\]^"~*?:\\/=<>]|\\.)+'
LITERAL = f"(?:{PHRASE}|{TERM})"
CLAUSE = rf"(?:{LITERAL}|\({LITERAL}(?: OR {LITERAL})+\))"
INERT_QUERY = re.compile(rf"(?:{CLAUSE}(?: {CLAUSE})*)?")

PIECES = st.sampled_from([*"+-&|!(){}[]^\"~*?:\\/=<> \n\0'", " AND ", " OR ", "NOT", " car ", "é"])


def test_synonyms_follow_the_sense():
    assert "flora" in expand_query("water the plant in the garden").words
    factory = expand_query("workers at the plant went on strike").words
    assert "industrial plant" in factory
    assert "flora" not in factory


def test_synonyms_that_mostly_mean_something_else_are_dropped():
    assert expand_query("a used car").words[-4:] == ["car", "automobile", "auto", "motorcar"]
    assert "machine" in expand_query("a used car", min_share=0).words
    assert expand_query("the car", max_synonyms=1).lucene == "the (car OR automobile)"


def test_doubtful_words_can_be_left_alone():
    assert expand_query("spring", tagger=Tagger(min_confidence=0.999)).lucene == "spring"


@pytest.mark.parametrize(
    ("text", "literal"),
    [
        ("(1+1):2", r"\(1\+1\)\:2"),  # The example in Lucene's own manual.
        ("AND", '"AND"'),
        ("NOT", '"NOT"'),
        ("and", "and"),
        ("a&&b||c", r"a\&\&b\|\|c"),
        ('say "no"\\', r'"say \"no\"\\"'),
        ("<5", '"<5"'),
    ],
)
def test_literals(text, literal):
    assert lucene_literal(text) == literal


def test_operators_in_a_query_are_words():
    found = expand_query("qwzx AND zzkq OR NOT qqzz:xzzq*").lucene
    assert found == r'qwzx "AND" zzkq "OR" "NOT" qqzz\:xzzq\*'


@given(st.lists(PIECES, max_size=12).map("".join))
def test_no_query_can_add_syntax(query):
    assert INERT_QUERY.fullmatch(expand_query(query).lucene)


@pytest.mark.parametrize("option", [{"max_synonyms": -1}, {"min_share": 2}, {"min_share": "a"}])
def test_bad_options(option):
    with pytest.raises(InputError, match=next(iter(option))):
        expand_query("car", **option)


def test_command_gives_a_line_for_each_query(run):
    queries, options = b"the car\n\nqwzx\n", ["--lines", "--max-synonyms", 1, "-f"]
    assert (
        run("expand", *options, "lucene", stdin=queries).out == "the (car OR automobile)\n\nqwzx\n"
    )
    assert run("expand", *options, "list", stdin=queries).out == "the\tcar\tautomobile\n\nqwzx\n"
    first, *rest = map(json.loads, run("expand", *options, "jsonl", stdin=queries).out.splitlines())
    (term,) = first["terms"]
    assert (term["start"], term["key"], term["synonyms"]) == (4, "car%1:06:00::", ["automobile"])
    assert [each["terms"] for each in rest] == [[], []]
    assert "automobile, auto" in run("expand", "the car").out
