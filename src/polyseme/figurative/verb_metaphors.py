"""Verbs that the trained head reads as metaphors, with what they mean and map."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from polyseme.figurative.clashes import is_common_noun
from polyseme.figurative.classes import ABSTRACT, Class
from polyseme.figurative.domains import directed, domains_in
from polyseme.figurative.features import verb_features, verbs_in
from polyseme.figurative.grounds import shared_by
from polyseme.figurative.heads import Heads
from polyseme.figurative.scene import Scene
from polyseme.lexicon import Sense
from polyseme.text.figures import Figure

_TOO_GENERAL = "be", "do", "have", "act", "move", "change", "change_state", "make", "get", "go"


class _Shift(NamedTuple):
    """From a verb's basic sense to the one in use."""

    why: str
    plain_word: str | None
    reading: str | None
    ground: str | None
    source: str
    target: str | None
    broad_target: str | None


def verb_metaphors_in(scene: Scene, heads: Heads, least: float) -> Iterator[Figure]:
    if verbs := verbs_in(scene):
        chances = heads.verbs.probabilities(verb_features(scene, verbs, heads.expectations))
        for verb, sure in zip(verbs, chances[:, 1].tolist(), strict=True):
            if sure >= least:
                yield _metaphor(scene, verb, sure)


def _metaphor(scene: Scene, verb: int, sure: float) -> Figure:
    used, entry = scene.sense(verb), scene.verb_entry(verb)
    basic = Sense(scene.lexicon, scene.lookup.basic_sense(entry)) if entry >= 0 else used
    shift, domains = _shift(basic, used), domains_in(scene.lexicon)
    subject, thing = scene.arguments.get(verb, (-1, -1))
    link, oblique = scene.oblique_after(max(verb, thing))
    nouns = [at for at in (thing, subject, oblique) if is_common_noun(scene, at)]
    odd = [at for at in nouns if scene.classes[at] in ABSTRACT]
    targets = [domains.target(scene.sense(at)) for at in odd]
    target = next(filter(None, targets), None) or shift.target
    if shift.source in ("up", "down") and shift.target in ("more", "less"):
        target = target if target == "emotion" else shift.target
    target = target or (domains.broad(scene.sense(odd[0])) if odd else shift.broad_target)
    why = shift.why
    if odd:
        why += f'; "{scene.written(odd[0])}" is {Class(scene.classes[odd[0]]).described}'
    said_of = scene.written((odd or nouns)[0]) if nouns else None
    particle = scene.words[verb + 1] if scene.letters[verb + 1] in "R." else link
    particle = used.lemma.rpartition("_")[2] if "_" in used.lemma else particle
    return scene.figure(
        verb,
        verb,
        "metaphor",
        "verb",
        sure,
        why=why,
        reading=shift.reading,
        vehicle=scene.written(verb),
        tenor=shift.plain_word or said_of,
        ground=shift.ground,
        source=shift.source,
        target=directed(target, shift.source) if target else None,
        schema=domains.schema(shift.source, particle),
    )


@lru_cache(16_384)
def _shift(basic: Sense, used: Sense) -> _Shift:
    domains = domains_in(basic.lexicon)
    source = domains.source(basic) or domains.broad(basic)
    why = f'the basic sense of "{_spaced(basic.lemma)}" is "{basic.definition.partition(";")[0]}"'
    if basic == used:
        return _Shift(
            f"{why}, which its context does not fit", None, None, None, source, None, None
        )
    return _Shift(
        f"{why}, and here it has another",
        _plain_word(used),
        used.definition,
        shared_by(basic, used),
        source,
        domains.target(used),
        domains.broad(used) if used.pos == "v" else None,
    )


def _plain_word(used: Sense) -> str | None:
    """A synonym or hypernym that has this meaning as its usual one, if there is one."""
    synsets = used.synset, *used.synset.hypernyms
    useless = {used.lemma, *_TOO_GENERAL}
    others = [sense for synset in synsets for sense in synset.senses if sense.lemma not in useless]
    best = min(others, key=lambda sense: (sense.rank > 1, not sense.count), default=None)
    return _spaced(best.lemma) if best else None


def _spaced(lemma: str) -> str:
    return lemma.replace("_", " ")
