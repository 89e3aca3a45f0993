"""Each token's part of speech, lemma and class, guessed from its form and the tag before it.

A corpus's own tags and the encoder's are better, but they differ from each other and are often
missing. A guess from the text alone is the same in training and in use.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from polyseme.lexicon import POS, Sense, spelling, wordnet

_CLOSED_CLASSES = {
    "DT": "a an the this these those some any no every each all both another such either neither",
    "PRP$": "my your his her its our their whose",
    "PRP": "i he she we they you it",
    "PRO": "me him us them myself yourself himself herself itself ourselves themselves someone"
    " anyone everyone nobody somebody anybody everybody something anything everything nothing",
    "IN": "of in on at for from with into onto upon about over under between among through during"
    " against without within across toward towards by after before behind around along via per"
    " beyond despite above below",
    "RP": "up down out off away",
    "TO": "to",
    "CC": "and or but nor",
    "WH": "that which who whom what when where why how if whether because although though while"
    " unless until since as than",
    "MD": "will would shall should can could may might must 'll 'd ca wo won't can't cannot"
    " wouldn't couldn't shouldn't do does did don't doesn't didn't",
    "BE": "be am is are was were been being 're 'm isn't aren't wasn't weren't",
    "HAVE": "have has had having 've hasn't haven't hadn't",
    "POS": "'s",
    "EX": "there",
    "RB": "not n't",
    "CD": "one two three four five six seven eight nine ten twenty hundred thousand million",
    ".": ". ! ? ; : ...",
    ",": ",",
}
_TAG_OF_WORD = {word: tag for tag, words in _CLOSED_CLASSES.items() for word in words.split()}
_PEOPLE = frozenset("i he she we you me him us who someone himself herself myself".split())  # noqa: SIM905
_CLOSED_LEMMAS = {"BE": "be", "HAVE": "have"}
_ENDINGS = {"ing": "VBG", "ed": "VBD", "ly": "RB", "s": "NNS"}

# How much likelier than usual each open class is after each tag.
_IN_A_NOUN_PHRASE = {"VB": 0.01, "VBZ": 0.01, "VBD": 0.2, "VBG": 0.3, "RB": 0.2}
_NO_FINITE_VERB = {"VB": 0.05, "VBZ": 0.05}
_PARTICIPLES = _NO_FINITE_VERB | {"VBD": 3, "VBG": 3}
_AFTER: dict[str, dict[str, float]] = {
    **dict.fromkeys(["DT", "PRP$", "JJ", "CD"], _IN_A_NOUN_PHRASE),
    **dict.fromkeys(["IN", "POS", "VB", "VBZ", "VBD", "VBG"], _NO_FINITE_VERB),
    **dict.fromkeys(["BE", "HAVE"], _PARTICIPLES),
    "PRP": {"VB": 30, "VBZ": 30, "VBD": 30, "RB": 10},
    "MD": {"VB": 50, "RB": 20},
    "TO": {"VB": 8, "VBZ": 0.01},
    "RB": {"NN": 0.2, "NNS": 0.2},
    "NN": {"VB": 0.2},
    "NNS": {"VB": 3, "VBZ": 0.2},
}
_KIND_DEPTH = 6


class Reading(NamedTuple):
    word: str
    lemma: str = ""
    tag: str = ""
    content: str = ""
    """The lemma again, unless it is a function word."""
    supersense: str = ""
    """That of the lemma's first sense."""
    kind: str = ""
    """The first sense's ancestor halfway down the hierarchy, such as "beverage"."""


def read_tokens(forms: Iterable[str]) -> Iterator[Reading]:
    tag = "."
    for form in forms:
        reading = _reading(form, tag)
        tag = reading.tag
        yield reading


@lru_cache(1 << 17)
def _reading(form: str, before: str) -> Reading:
    readings = _readings(form.lower())
    if form[0].isupper() and before not in (".", "PUNCT") and readings[0][1].content:
        return readings[0][1]._replace(tag="NNP", supersense="name")
    factors = _AFTER.get(before, {})
    return max(readings, key=lambda one: one[0] * factors.get(one[1].tag, 1))[1]


@lru_cache(1 << 16)
def _readings(form: str) -> list[tuple[float, Reading]]:
    """Each way to read a form, with how often WordNet's corpus has its lemma, commonest first."""
    word = (spelling(form) or form).encode(errors="replace").decode()
    if tag := _TAG_OF_WORD.get(word):
        supersense = "noun.person" if word in _PEOPLE else ""
        return [(1, Reading(word, _CLOSED_LEMMAS.get(tag, word), tag, "", supersense))]
    if word[0].isdigit():
        return [(1, Reading(word, "0", "CD"))]
    if not word[0].isalpha():
        return [(1, Reading(word, word, "PUNCT"))]
    found = [_entry_reading(word, *entry) for entry in wordnet().morphology.entries(word)]
    guess = next((tag for ending, tag in _ENDINGS.items() if word.endswith(ending)), "NN")
    return sorted(found, reverse=True) or [(1, Reading(word, word, guess, word))]


def _entry_reading(word: str, entry: int, inflected: bool) -> tuple[float, Reading]:
    lexicon = wordnet()
    arrays = lexicon.arrays
    first, end = arrays.entry_start[entry : entry + 2].tolist()
    sense = Sense(lexicon, first)
    pos, lemma, synset = POS[arrays.entry_pos[entry]], sense.lemma, sense.synset
    tag = {"n": "NN", "v": "VB", "a": "JJ", "r": "RB"}[pos]
    if inflected and pos in "nv":
        ending = "G" if word.endswith("ing") else "Z" if word.endswith("s") else "D"
        tag += "S" if pos == "n" else ending
    path = [synset.index]
    while parents := lexicon.graph.neighbours(path[-1], "broader" if pos == "n" else "hypernym"):
        if parents[0] in path:
            break
        path.append(parents[0])
    kind = path[-min(len(path), _KIND_DEPTH if pos == "n" else 1)]
    name = lexicon.member_forms[arrays.member_start[kind]]
    count = sum(arrays.sense_count[first:end].tolist()) + 0.5
    # A lemma's count is spread over its forms.
    return count / (1 + 2 * inflected), Reading(word, lemma, tag, lemma, synset.supersense, name)
