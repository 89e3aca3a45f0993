"""Senses and synsets: light handles on a lexicon's arrays."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, TypeVar, final, overload

from polyseme.errors import NotFoundError
from polyseme.lexicon import peers
from polyseme.lexicon.conversion import counterparts
from polyseme.lexicon.gradation import Scale, scale_of
from polyseme.lexicon.records import POS

if TYPE_CHECKING:
    from polyseme.lexicon.inventory import Lexicon

_NodeT = TypeVar("_NodeT", bound="_Node")


class _Relation:
    """A property that is short for `related(name)`."""

    def __init__(self, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, node: None, owner: type) -> Self: ...
    @overload
    def __get__(self, node: _NodeT, owner: type) -> tuple[_NodeT, ...]: ...
    def __get__(self, node: _NodeT | None, owner: type) -> Self | tuple[_NodeT, ...]:
        return self if node is None else node.related(self._name)


class _Node:
    """An index into a lexicon, compared and pickled by value."""

    __slots__ = ("index", "lexicon")

    def __init__(self, lexicon: Lexicon, index: int) -> None:
        self.lexicon = lexicon
        self.index = index

    def related(self, name: str) -> tuple[Self, ...]:
        raise NotImplementedError

    hypernyms = _Relation("hypernym")
    instance_hypernyms = _Relation("instance_hypernym")
    hyponyms = _Relation("hyponym")
    instance_hyponyms = _Relation("instance_hyponym")
    troponyms = _Relation("troponym")
    meronyms = _Relation("meronym")
    part_meronyms = _Relation("part_meronym")
    member_meronyms = _Relation("member_meronym")
    substance_meronyms = _Relation("substance_meronym")
    holonyms = _Relation("holonym")
    part_holonyms = _Relation("part_holonym")
    member_holonyms = _Relation("member_holonym")
    substance_holonyms = _Relation("substance_holonym")
    antonyms = _Relation("antonym")
    entailments = _Relation("entailment")
    causes = _Relation("cause")
    similar_to = _Relation("similar_to")
    attributes = _Relation("attribute")
    derivations = _Relation("derivation")
    pertainyms = _Relation("pertainym")
    domains = _Relation("domain")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return bool(self.index == other.index) and self.lexicon == other.lexicon

    def __hash__(self) -> int:
        return hash(self.index)

    def __reduce__(self) -> tuple[type[Self], tuple[Lexicon, int]]:
        return type(self), (self.lexicon, int(self.index))


@final
class Synset(_Node):
    """One concept, and the words that express it."""

    __slots__ = ()

    @property
    def id(self) -> str:
        """The offset and part of speech, such as "02084071-n"."""
        return f"{self.lexicon.arrays.synset_offset.item(self.index):08d}-{self.pos}"

    @property
    def source_id(self) -> str | None:
        """The id that a WN-LMF file gave it."""
        ids = self.lexicon.source_ids
        return (ids[self.index] or None) if ids else None

    @property
    def ili(self) -> str | None:
        """Its id in the interlingual index, such as "i46360"."""
        number = self.lexicon.interlingua.numbers.item(self.index)
        return f"i{number}" if number else None

    @property
    def name(self) -> str:
        """Its first word. Where the language has none, the English one in brackets."""
        if lemmas := self.lemmas:
            return lemmas[0]
        from polyseme.lexicon.inventory import wordnet

        return next((f"[{english.name}]" for english in self.counterparts(wordnet())), self.id)

    @property
    def pos(self) -> str:
        return POS[self.lexicon.arrays.synset_pos.item(self.index)]

    @property
    def is_satellite(self) -> bool:
        """Whether this is an adjective that hangs on a head adjective, by "similar_to"."""
        return self.lexicon.arrays.synset_satellite.item(self.index)

    @property
    def lemmas(self) -> tuple[str, ...]:
        """The written forms, with their capitals and underscores."""
        forms = self.lexicon.member_forms
        return tuple([forms[member] for member in range(*self._members)])

    @property
    def senses(self) -> tuple[Sense, ...]:
        first, end = self._members
        indices = dict.fromkeys(self.lexicon.arrays.member_sense[first:end].tolist())
        return tuple([Sense(self.lexicon, index) for index in indices])

    @property
    def definition(self) -> str:
        return self.lexicon.definitions[self.index]

    @property
    def examples(self) -> tuple[str, ...]:
        return self.lexicon.examples.lines(self.index)

    @property
    def supersense(self) -> str:
        """The lexicographer file, such as "noun.animal"."""
        return self.lexicon.supersenses[self.lexicon.arrays.synset_supersense.item(self.index)]

    @property
    def scale(self) -> Scale | None:
        """The scale that an adjective lies on, or that a noun such as "temperature" names."""
        return scale_of(self)

    @property
    def relations(self) -> dict[str, tuple[Synset, ...]]:
        """Every relation that leads out of this synset, by name."""
        return {name: self.related(name) for name in self.lexicon.graph.relation_names(self.index)}

    def related(self, name: str) -> tuple[Synset, ...]:
        """The synsets one step away, including those that only one of its words links to."""
        return self._synsets(self.lexicon.graph.neighbours(self.index, name))

    def closure(self, name: str) -> tuple[Synset, ...]:
        """The other synsets any number of steps away, nearest first."""
        return self._synsets(self.lexicon.graph.closure(self.index, name))

    def hypernym_paths(self) -> tuple[tuple[Synset, ...], ...]:
        """Each path from a root down to this synset, through classes and instances alike."""
        return tuple(map(self._synsets, self.lexicon.graph.paths_from_roots(self.index)))

    def is_a(self, kind: str | Sense | Synset) -> bool:
        """Whether it is `kind`, or a kind or instance of it. A word stands for all its senses."""
        nodes = self.lexicon.find(kind) if isinstance(kind, str) else [kind]
        synsets = (node.synset if isinstance(node, Sense) else node for node in nodes)
        wanted = {own.index for synset in synsets for own in synset.counterparts(self.lexicon)}
        above = self.lexicon.graph.closure(self.index, "broader")
        return self.index in wanted or not wanted.isdisjoint(above)

    def counterparts(self, lexicon: Lexicon) -> tuple[Synset, ...]:
        """The synsets for the same concept in another wordnet: mostly one, maybe none."""
        keys = (sense.key for sense in self.senses if sense.key)
        found = counterparts(self.lexicon, self.index, keys, lexicon)
        return tuple([Synset(lexicon, index) for index in found])

    def convert(self, lexicon: Lexicon) -> Synset:
        """Its one counterpart in another wordnet. Without just one, a `NotFoundError`."""
        found = self.counterparts(lexicon)
        if len(found) == 1:
            return found[0]
        why = f"has several: {', '.join(s.id for s in found)}" if found else "has no counterpart"
        raise NotFoundError(f"for {self.id} of {self.lexicon.name}, {lexicon.name} {why}")

    def translations(self, lexicon: Lexicon) -> tuple[str, ...]:
        """The words for this concept in another wordnet."""
        forms = (form for synset in self.counterparts(lexicon) for form in synset.lemmas)
        return tuple(dict.fromkeys(form.replace("_", " ") for form in forms))

    @property
    def _members(self) -> tuple[int, int]:
        start = self.lexicon.arrays.member_start
        return start.item(self.index), start.item(self.index + 1)

    def _synsets(self, indices: list[int]) -> tuple[Synset, ...]:
        return tuple([Synset(self.lexicon, index) for index in indices])

    def __repr__(self) -> str:
        return f"<Synset {self.id} {', '.join(self.lemmas)}>"


@final
class Sense(_Node):
    """One meaning of one word."""

    __slots__ = ()

    @property
    def key(self) -> str | Any:
        """The sense key, such as "dog%1:05:00::", or None in a wordnet that has no keys."""
        # `Any` in place of None, as in typeshed, spares all code about English a check.
        return self.lexicon.sense_keys[self.index] or None

    @property
    def label(self) -> str:
        """What tagged text calls it: its key, or else its synset's id or, in Hindi, number."""
        if key := self.lexicon.sense_keys[self.index]:
            return key
        id = self.synset.id
        return str(int(id[:-2])) if self.lexicon.numbered else id

    @property
    def form(self) -> str:
        """The lemma as it is written, such as "New_York"."""
        return self.lexicon.member_forms[self.lexicon.arrays.sense_member.item(self.index)]

    @property
    def lemma(self) -> str:
        """The lemma in lower case, such as "new_york"."""
        return self.form.lower()

    @property
    def pos(self) -> str:
        return self.synset.pos

    @property
    def rank(self) -> int:
        """The place among the senses of this lemma and part of speech, from 1."""
        arrays = self.lexicon.arrays
        return int(self.index) - arrays.entry_start.item(arrays.sense_entry.item(self.index)) + 1

    @property
    def count(self) -> int:
        """How often the sense was tagged in WordNet's concordances."""
        return self.lexicon.arrays.sense_count.item(self.index)

    @property
    def synset(self) -> Synset:
        return Synset(self.lexicon, self.lexicon.arrays.sense_synset.item(self.index))

    @property
    def definition(self) -> str:
        return self.synset.definition

    @property
    def examples(self) -> tuple[str, ...]:
        return self.synset.examples

    @property
    def supersense(self) -> str:
        return self.synset.supersense

    @property
    def scale(self) -> Scale | None:
        return self.synset.scale

    @property
    def synonyms(self) -> tuple[str, ...]:
        """The written forms of the synset's other words."""
        lemma = self.lemma
        return tuple(form for form in self.synset.lemmas if form.lower() != lemma)

    @property
    def frames(self) -> tuple[str, ...]:
        """The sentence frames of a verb, such as "Somebody ----s something"."""
        return self.lexicon.frame_sets.lines(self.lexicon.arrays.sense_frames.item(self.index))

    @property
    def relations(self) -> dict[str, tuple[Sense, ...]]:
        """Every relation that leads out of this sense, by name."""
        names = self.lexicon.graph.relation_names(self.synset.index)
        return {name: senses for name in names if (senses := self.related(name))}

    def related(self, name: str) -> tuple[Sense, ...]:
        """The senses that this word links to, and those of the synsets that its synset does."""
        lexicon, arrays = self.lexicon, self.lexicon.arrays
        found: list[Sense] = []
        for link in lexicon.graph.named_links(self.synset.index, name):
            source = arrays.link_source_sense.item(link)
            if source < 0:
                found += Synset(lexicon, arrays.link_target.item(link)).senses
            elif source == self.index:
                found.append(Sense(lexicon, arrays.link_target_sense.item(link)))
        return tuple(dict.fromkeys(found))

    def is_a(self, kind: str | Sense | Synset) -> bool:
        """Whether it is `kind`, or a kind or instance of it. A word stands for all its senses."""
        return self.synset.is_a(kind)

    def convert(self, lexicon: Lexicon) -> Sense:
        """The same word's same sense in another wordnet. Without one, a `NotFoundError`."""
        if self.key and (index := lexicon.sense_index(self.key)) is not None:
            return Sense(lexicon, index)
        for synset in self.synset.counterparts(lexicon):
            for sense in synset.senses:
                if sense.lemma == self.lemma:
                    return sense
        source = f"{self.label} of {self.lexicon.name}"
        raise NotFoundError(f"for {source}, {lexicon.name} has no counterpart")

    def to_nltk(self, reader: Any = None) -> Any:
        """NLTK's `Lemma` with this key, from `reader` or else `nltk.corpus.wordnet`."""
        return peers.to_nltk(self, reader)

    def to_wn(self, wordnet: Any = None) -> Any:
        """The `wn.Sense` with this key, from a `wn.Wordnet`, a specifier, or any English one."""
        return peers.to_wn(self, wordnet)

    def __repr__(self) -> str:
        return f"<Sense {self.key or f'{self.lemma} {self.label}'}>"
