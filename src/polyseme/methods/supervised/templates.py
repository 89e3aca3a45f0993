"""What counts as a feature of a word's use."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

import numpy as np

from polyseme.methods.supervised.uses import REACH, RELATIONS

Family = Literal["morphology", "tags", "collocations", "context", "classes", "syntax"]
FAMILIES: tuple[Family, ...] = get_args(Family)


class Template(NamedTuple):
    family: Family
    name: str
    """Templates of one name share their features."""
    parts: tuple[tuple[int | str, str], ...]
    """Each a token, by its distance from the word or its role, and a field of its `Reading`."""
    weight: float = 1.0

    def describe(self, values: Sequence[str]) -> str:
        """The feature with these values of the parts. In a pattern, ``_`` is the word itself."""
        if not self.name[-1].isdigit():
            return f'{self.name} "{values[0]}"'
        filled = {0: "_"} | {int(at): one for (at, _), one in zip(self.parts, values, strict=True)}
        pattern = " ".join(filled.get(at, "*") or "#" for at in range(min(filled), max(filled) + 1))
        return f'{self.parts[0][1].replace("lemma", "word")}s "{pattern}"'


class Search(NamedTuple):
    """The nearest token in one direction with one of some tags, short of any of the stops."""

    name: str
    step: int
    tags: tuple[str, ...]
    stops: tuple[str, ...]


_NOUNS = ("NN", "NNS", "NNP", "PRP", "PRO")
_VERBS = ("VB", "VBZ", "VBD", "VBG", "BE", "HAVE")
SEARCHES = (
    Search("noun before", -1, _NOUNS, (".",)),
    Search("noun after", 1, _NOUNS, (".", "WH")),
    Search("verb before", -1, _VERBS, (".", "WH")),
    Search("verb after", 1, _VERBS, (".",)),
    Search("preposition after", 1, ("IN", "RP", "TO", "WH"), (".", ",", *_VERBS)),
)
"""They find much of what a parse would, in any text."""
SLOTS = (*range(-REACH, REACH + 1), *RELATIONS, *(search.name for search in SEARCHES))

_CLASSES = ("supersense", "kind")
_NEARBY = 4
_CLASS_REACH = 20


def _run(family: Family, field: str, first: int, last: int) -> Template:
    places = (at for at in range(first, last + 1) if at)
    name = f"{field} {first:+}" if first == last else f"{field}s {first:+}..{last:+}"
    return Template(family, name, tuple((at, field) for at in places))


def _templates() -> Iterator[Template]:
    yield Template("morphology", "form", ((0, "word"),))
    yield Template("morphology", "tag", ((0, "tag"),))
    pairs = (-2, -1), (-1, 1), (1, 2)
    yield from (_run("tags", "tag", at, at) for at in (-3, -2, -1, 1, 2, 3))
    yield from (_run("tags", "tag", *ends) for ends in pairs)
    yield from (_run("collocations", "lemma", at, at) for at in (-2, -1, 1, 2))
    for ends in (*pairs, (-3, -1), (-2, 1), (-1, 2), (1, 3)):
        yield _run("collocations", "lemma", *ends)
    yield from (_run("classes", field, at, at) for field in _CLASSES for at in (-1, 1))
    for role in (*(search.name for search in SEARCHES), "head", "subject", "object"):
        yield Template("syntax" if role in RELATIONS else "collocations", role, ((role, "lemma"),))
        for field in () if role == "preposition after" else _CLASSES:
            family: Family = "syntax" if role in RELATIONS else "classes"
            yield Template(family, f"{field} of {role}", ((role, field),))
    yield from (Template("syntax", role, ((role, "word"),)) for role in ("relation", "voice"))
    for at in sorted(filter(None, range(-REACH, REACH + 1)), key=abs):
        fading = abs(at) ** -0.25
        yield Template("context", "context", ((at, "content"),), 1.4 * fading)
        if abs(at) <= _NEARBY:
            yield Template("collocations", "nearby", ((at, "content"),))
        if abs(at) <= _CLASS_REACH:
            yield Template("classes", "kind in context", ((at, "kind"),), 0.7 * fading)


TEMPLATES = tuple(_templates())
"""No more than 256, so that a byte can number them."""
TOPICAL = np.array([template.name.endswith("context") for template in TEMPLATES])
"""Which of them take no account of word order."""
CHANCE_SCALES = {"morphology": 0.3, "tags": 0.1, "context": 0.5, "classes": 0.1}
"""For learners that chance agreements mislead, how much less these families should count."""
