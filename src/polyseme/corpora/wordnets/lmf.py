"""Wordnets in the Global WordNet Association's WN-LMF, versions 1.0 to 1.4, with extensions."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from polyseme.corpora.wordnets.borrowing import Place, free_offset, with_inverses
from polyseme.corpora.wordnets.lmf_xml import Element, read_lexicons
from polyseme.errors import InputError, NotFoundError
from polyseme.lexicon import RELATIONS
from polyseme.lexicon.languages import language_code
from polyseme.lexicon.records import (
    PLAIN_SUPERSENSES,
    POS_INDEX,
    InventoryRecord,
    IrregularRecord,
    LinkRecord,
    SynsetRecord,
    WordRecord,
)

_log = logging.getLogger("polyseme")
_ILI = re.compile(r"i([0-9]{1,9})")
_NUMBER_IN_ID = re.compile(r"(?<![0-9])([0-9]{1,8})(?:-[a-z])?$")
_KEY = re.compile(r"\S+%[1-5]:\S*")
_KEY_IN_ID = re.compile(r"__([1-5]\.[0-9]{2}\.[0-9]{2}\..*)")
_SUPERSENSE = re.compile(r"(noun|verb|adj|adv)\.\w+")
_RENAMED = {
    "also": "also_see",
    "similar": "similar_to",
    "causes": "cause",
    "entails": "entailment",
    "domain_topic": "topic_domain",
    "domain_region": "region_domain",
    "exemplifies": "usage_domain",
    "has_domain_topic": "topic_member",
    "has_domain_region": "region_member",
    "is_exemplified_by": "usage_member",
    "meronym": "part_meronym",
    "holonym": "part_holonym",
    **{
        f"{side}_{part}": f"{part}_{side}nym"
        for side in ("mero", "holo")
        for part in ("part", "member", "substance")
    },
}
_KIND_OF = {"anto": "antonym", "mero": "part_meronym", "holo": "part_holonym"}


@dataclass(eq=False)
class _Sense:
    element: Element
    entry: str
    lemma: Element
    place: int
    """Among its entry's senses."""
    frames: list[str] = field(default_factory=list)


def read_lmf(files: list[Path], beside: list[Path], language: str | None) -> InventoryRecord:
    """All that `files` hold in one language, by default the first's, and what that extends."""
    present = [lexicon for path in files for lexicon in read_lexicons(path)]
    if not present:
        raise InputError(f"{files[0]} has no <Lexicon>")
    languages = list(map(_language, present))
    language = language or languages[0]
    if language not in languages:
        known = ", ".join(sorted(set(languages)))
        raise NotFoundError(f"{files[0]} has no wordnet for {language}, but {known}")
    chosen = [lexicon for lexicon, own in zip(present, languages, strict=True) if own == language]
    name = "+".join({f"{each.required('id')}:{each.get('version')}": None for each in chosen})
    for lexicon in chosen:  # The list grows, as a base may be an extension too.
        for extends in lexicon.all("Extends"):
            if all(each.get("id") != _reference(extends) for each in chosen):
                chosen.append(_base(extends, present, beside))
    chosen.sort(key=lambda lexicon: lexicon.tag == "LexiconExtension")
    return _Merger([part for each in chosen for part in each.children]).inventory(name, language)


def _language(lexicon: Element) -> str:
    written = lexicon.required("language")
    try:
        return language_code(written)
    except InputError as error:
        raise lexicon.error(str(error)) from error


def _reference(extends: Element) -> str:
    return extends.get("ref") or extends.required("id")


def _base(extends: Element, present: list[Element], beside: list[Path]) -> Element:
    def lexicons() -> Iterator[Element]:
        yield from present
        for path in beside:
            with suppress(InputError):  # Any XML may lie there.
                yield from read_lexicons(path)

    wanted = _reference(extends), extends.get("version")
    for lexicon in lexicons():
        if (lexicon.get("id"), lexicon.get("version")) == wanted:
            return lexicon
    raise extends.error(f"this extends {':'.join(wanted)}; put that .xml file in the same folder")


class _Merger:
    """Joins lexicons' elements by their ids. An extension's external ones add to the base's."""

    def __init__(self, parts: list[Element]) -> None:
        self._left_out: Counter[str] = Counter()
        self._synsets = _by_id(parts, "Synset")
        self._members: defaultdict[str, list[_Sense]] = defaultdict(list)
        self._senses: dict[str, _Sense] = {}
        self._irregulars: list[IrregularRecord] = []
        for id, entry in _by_id(parts, "LexicalEntry").items():
            self._add_entry(id, entry)
        for behaviour in (part for part in parts if part.tag == "SyntacticBehaviour"):
            self._add_frame(behaviour, [])
        self._frames = {p.get("id"): p for p in parts if p.tag == "SyntacticBehaviour"}
        self._places = dict(self._number())
        self._supersenses = {name: number for number, name in enumerate(PLAIN_SUPERSENSES)}

    def inventory(self, name: str, language: str) -> InventoryRecord:
        synsets = with_inverses([self._synset(id, *place) for id, place in self._places.items()])
        for what, count in self._left_out.items():
            _log.warning("%s: left out %d %s", name, count, what)
        return InventoryRecord(name, synsets, self._irregulars, [*self._supersenses], language)

    def _add_entry(self, id: str, entry: Element) -> None:
        if not (lemmas := entry.all("Lemma")):
            raise entry.error("<LexicalEntry> has no <Lemma>")
        lemma, senses = lemmas[0], _by_id(entry.children, "Sense")
        base, pos = lemma.required("writtenForm"), POS_INDEX.get(lemma.get("partOfSpeech"))
        if pos is not None:
            forms = (form.required("writtenForm") for form in entry.all("Form"))
            self._irregulars += (IrregularRecord(form, base, pos) for form in forms if form != base)
        for place, (sense_id, element) in enumerate(senses.items(), 1):
            if (synset := element.required("synset")) not in self._synsets:
                raise element.error(f"there is no synset {synset!r}")
            self._senses[sense_id] = _Sense(element, id, lemma, place)
            self._members[synset].append(self._senses[sense_id])
        for behaviour in entry.all("SyntacticBehaviour"):
            self._add_frame(behaviour, list(senses))

    def _add_frame(self, behaviour: Element, by_default: list[str]) -> None:
        for id in behaviour.get("senses").split() or by_default:
            if id in self._senses:
                self._senses[id].frames.append(behaviour.get("subcategorizationFrame"))

    def _number(self) -> Iterator[tuple[str, Place]]:
        """Each synset's offset is the number in its id, if that is free. Members are sorted."""
        taken: set[Place] = set()
        for id, synset in self._synsets.items():
            members = self._members[id]
            order = {member: at for at, member in enumerate(synset.get("members").split())}
            members.sort(
                key=lambda s: order.get(s.element.get("id"), order.get(s.entry, len(order)))
            )
            letters = (
                element.get("partOfSpeech") for element in (synset, *(s.lemma for s in members))
            )
            pos = next((POS_INDEX[letter] for letter in letters if letter in POS_INDEX), None)
            if pos is None:
                self._left_out["synsets that are no noun, verb, adjective or adverb"] += 1
            else:
                number = _NUMBER_IN_ID.search(id)
                yield id, (pos, free_offset(pos, int(number[1]) if number else None, taken))

    def _synset(self, id: str, pos: int, offset: int) -> SynsetRecord:
        synset, members = self._synsets[id], self._members[id]
        file = synset.get("lexfile") or synset.get("subject")
        supersense = file if _SUPERSENSE.fullmatch(file) else PLAIN_SUPERSENSES[pos]
        examples = (
            e for each in (synset, *(s.element for s in members)) for e in each.all("Example")
        )
        definitions = synset.all("Definition") or synset.all("ILIDefinition")
        ili = _ILI.fullmatch(synset.get("ili"))
        links = [self._link(relation, None) for relation in synset.all("SynsetRelation")]
        for at, sense in enumerate(members):
            links += (self._link(relation, at) for relation in sense.element.all("SenseRelation"))
        return SynsetRecord(
            pos,
            offset,
            list(map(self._word, members)),
            definitions[0].text if definitions else "",
            tuple(filter(None, (example.text.strip('"') for example in examples))),
            tuple(filter(None, links)),
            self._supersenses.setdefault(supersense, len(self._supersenses)),
            synset.get("partOfSpeech") == "s",
            int(ili[1]) if ili else 0,
            id,
        )

    def _word(self, sense: _Sense) -> WordRecord:
        element, form = sense.element, "_".join(sense.lemma.get("writtenForm").split())
        key = element.get("identifier")
        if not _KEY.fullmatch(key):  # Open English WordNet writes "oewn-dog__1.05.00..".
            escaped = _KEY_IN_ID.search(element.get("id"))
            ending = escaped[1].replace(".", ":").replace("-sp-", "_") if escaped else ""
            key = ending and f"{form.lower()}%{ending}"
        rank = _whole_number(element, element.get("n") or str(sense.place))
        count = sum(_whole_number(each, each.text) for each in element.all("Count"))
        shared = (self._frames[id] for id in element.get("subcat").split() if id in self._frames)
        frames = [*sense.frames, *(each.get("subcategorizationFrame") for each in shared)]
        return WordRecord(form, key, rank, count, tuple(dict.fromkeys(frames)))

    def _link(self, relation: Element, member: int | None) -> LinkRecord | None:
        target, kind, words = relation.required("target"), relation.required("relType"), None
        if member is not None and (sense := self._senses.get(target)):
            target = sense.element.get("synset")
            words = member, self._members[target].index(sense)
        if target not in self._places:
            self._left_out["relations whose target is elsewhere"] += 1
            return None
        if kind == "other":
            kind = relation.get("type") or kind
        if (name := _RENAMED.get(kind, kind)) in RELATIONS:
            return LinkRecord(name, *self._places[target], words)
        name = _KIND_OF.get(kind.partition("_")[0], "other")
        return LinkRecord(name, *self._places[target], words, kind)


def _by_id(parts: list[Element], tag: str) -> dict[str, Element]:
    """The elements with this tag, each with the children of the external ones that extend it."""
    found: dict[str, Element] = {}
    for element in (part for part in parts if part.tag == tag):
        if found.setdefault(element.required("id"), element) is not element:
            raise element.error(f"the id {element.get('id')!r} is used twice")
    for element in (part for part in parts if part.tag == f"External{tag}"):
        if element.required("id") not in found:
            raise element.error(f"the extended wordnet has no {element.get('id')!r}")
        found[element.get("id")].children.extend(element.children)
    return found


def _whole_number(element: Element, written: str) -> int:
    if not re.fullmatch("[0-9]{1,8}", written):
        raise element.error(f"<{element.tag}> has {written!r} where a whole number belongs")
    return int(written)
