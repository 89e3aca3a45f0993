"""Explicit comparisons, with "like" or "as", between things of different kinds."""

import re
from collections.abc import Iterator

from polyseme.figurative.clashes import (
    clash,
    is_common_noun,
    is_definite_kind,
    is_kind_of,
    literal_class,
    literal_sense,
)
from polyseme.figurative.classes import HUMAN, THINGS, Class
from polyseme.figurative.comparisons import compared, contrast
from polyseme.figurative.grounds import is_emblem
from polyseme.figurative.scene import Scene
from polyseme.knowledge.conceptnet import ConceptNet
from polyseme.text.figures import Figure
from polyseme.text.word_order import NOUN_PHRASE

_LIKE = re.compile(rf"l{NOUN_PHRASE}")
_AS = re.compile(rf"(?:a(?P<framed>[ARNV])|(?P<bare>A))a{NOUN_PHRASE}(?![bhmV])")
_LIST = re.compile("[,c]N")
_AFTER_OPENING = re.compile(rf"(?:[py]{NOUN_PHRASE})?,(?:{NOUN_PHRASE}|[si])")
# After these, "like" mostly reports a real resemblance, or a wish: "I feel like a walk".
_RESEMBLING = frozenset(["be", "look", "seem", "sound", "smell", "taste", "feel", "appear"])
_NOT_QUALITIES = frozenset(
    "well soon far much many often early late such same known available".split()  # noqa: SIM905
)
_MEASURES = frozenset(
    "big large small long short tall high low wide deep thick heavy old".split()  # noqa: SIM905
)
_WISHED_FOR = Class.EVENT, Class.FOOD, Class.LIQUID
_LIVING = HUMAN | {Class.BODY}
_WITH_A_CLASH, _WITHOUT = 0.9, 0.65


def similes_in(scene: Scene, net: ConceptNet | None) -> Iterator[Figure]:
    for found in _LIKE.finditer(scene.letters):
        marker, vehicle = found.start(), found.end() - 1
        if is_common_noun(scene, vehicle) and (judged := _like(scene, marker, vehicle)):
            yield _simile(scene, marker, vehicle, "like", *judged, net)
    for found in _AS.finditer(scene.letters) if "a" in scene.letters else ():
        quality, vehicle = max(found.start("framed"), found.start("bare")), found.end() - 1
        if is_common_noun(scene, vehicle) and (judged := _as(scene, quality, vehicle)):
            yield _simile(scene, found.start(), vehicle, "as", *judged, net)


def _like(scene: Scene, marker: int, vehicle: int) -> tuple[int, int] | None:
    """The tenor and the verb, if "like" draws a figurative comparison."""
    letters, before = scene.letters, marker - 1 - (scene.letters[marker - 1] == "R")
    if letters[before] in "smhtwk" or scene.words[before] in ("i", "you"):
        return None  # It is the verb.
    if letters[before] == "-" or scene.words[marker - 1] in ("not", "nothing"):
        return None
    if letters[before] == "." and scene.words[before] not in ("off", "up", "down"):
        clause = _AFTER_OPENING.match(letters, vehicle + 1)
        is_figure = clause and _is_unlike(scene, clause.end() - 1, vehicle, in_manner=False)
        return (clause.end() - 1, -1) if clause and is_figure else None
    verb = scene.nearest("Vbh", before)
    if verb < 0:
        return None
    if letters[before] == "N":
        is_list = scene.words[before].endswith("s") and _LIST.match(letters, vehicle + 1)
        if is_list or not is_definite_kind(scene, before) or is_kind_of(scene, vehicle, before):
            return None  # It gives examples: "fruits like apples".
        has_it = scene.words[verb] in ("has", "had", "have")
        if has_it or letters[verb] == "b" or scene.words[marker + 1] not in ("a", "an", "the"):
            is_one = not scene.words[before].endswith("s")
            is_figure = _is_unlike(scene, before, vehicle, in_manner=has_it and is_one)
            return (before, -1) if is_figure else None
    tenor = scene.subject_of(verb)
    is_copula = scene.rows[verb] < 0 or scene.sense(verb).lemma.split("_")[0] in _RESEMBLING
    kind = literal_class(scene, vehicle)
    if is_copula and scene.classes[tenor] in HUMAN and kind in _WISHED_FOR:
        return None
    differ = is_definite_kind(scene, tenor) and kind not in (scene.classes[tenor], *HUMAN)
    if not _is_unlike(
        scene, tenor, vehicle, in_manner=differ if letters[verb] == "b" else not is_copula
    ):
        return None
    return tenor, -1 if is_copula else verb


def _as(scene: Scene, quality: int, vehicle: int) -> tuple[int, int] | None:
    """The tenor and the quality, if "as" draws a figurative comparison."""
    word, is_framed = scene.words[quality], scene.letters[quality - 1] == "a"
    before = quality - 1 - is_framed
    verb = scene.nearest("Vbg", before)
    tenor = before if scene.letters[before] == "N" else scene.subject_of(verb)
    if word in _NOT_QUALITIES or word.endswith("ed") or verb < 0:
        return None
    is_stock = is_emblem(literal_sense(scene, vehicle)) and not is_kind_of(scene, tenor, vehicle)
    if word in _MEASURES and scene.classes[tenor] not in _LIVING and not is_stock:
        return None
    if not is_framed and literal_class(scene, vehicle) not in THINGS:
        return None  # It gives a role: "she is good as a teacher".
    is_image = is_stock or (is_framed and literal_class(scene, vehicle) in THINGS)
    is_vivid = is_image and _is_generic(scene, vehicle) and not is_definite_kind(scene, tenor)
    if is_vivid or (is_stock and is_framed) or _is_unlike(scene, tenor, vehicle, in_manner=False):
        return tenor, quality
    return None


def _is_unlike(scene: Scene, tenor: int, vehicle: int, *, in_manner: bool) -> bool:
    """`in_manner` admits "he slept like a baby", where both are people."""
    opening = scene.words[scene.phrase_start(vehicle)]
    if opening in ("this", "these", "those", "any", "every", "all", "other", "many", "most"):
        return False
    is_concrete = literal_class(scene, vehicle) in THINGS
    if (is_concrete or _is_generic(scene, vehicle)) and clash(scene, tenor, vehicle):
        return True
    if not is_definite_kind(scene, tenor) and is_emblem(literal_sense(scene, vehicle)):
        return in_manner or opening in ("a", "an")
    return in_manner and _is_generic(scene, vehicle) and not is_kind_of(scene, tenor, vehicle)


def _is_generic(scene: Scene, noun: int) -> bool:
    """Whether it is any of its kind, as "a lion" and "lions" are and "her aunt" is not."""
    start = scene.phrase_start(noun)
    is_bare = scene.letters[start] not in "de" and "g" not in scene.letters[start:noun]
    return is_bare or scene.words[start] in ("a", "an", "some")


def _simile(
    scene: Scene,
    first: int,
    vehicle: int,
    pattern: str,
    tenor: int,
    respect: int,
    net: ConceptNet | None,
) -> Figure:
    """`respect` is the verb or adjective in respect of which the two are compared, or -1."""
    fields = compared(scene, tenor, vehicle, net)
    is_stock = pattern == "like" and fields["ground"] and scene.classes[tenor] in HUMAN
    if respect >= 0 and not is_stock:
        fields["ground"] = scene.written(respect)
    link, completion = scene.oblique_after(vehicle)
    return scene.figure(
        first,
        completion if link == "of" else vehicle,
        "simile",
        pattern,
        _WITH_A_CLASH if clash(scene, tenor, vehicle) else _WITHOUT,
        why=f'"{pattern}" draws a comparison; {contrast(scene, tenor, vehicle)}',
        alankara="upamā",
        **fields,
    )
