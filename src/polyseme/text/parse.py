"""Dependency parses, in the terms of Universal Dependencies whatever their source."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

_RELATIVE_PRONOUNS = frozenset(["that", "which", "who", "whom"])
# Longer chains of coordinated or controlled verbs are cycles in a damaged file.
_LONGEST_CHAIN = 20


class Node(NamedTuple):
    """A token of a parse. Its span counts from the start of the whole passage."""

    start: int
    end: int
    text: str
    lemma: str
    tag: str
    """A universal part of speech, such as ``NOUN``; ``X`` where it is unknown."""
    head: int | None = None
    """Its head's place in the parse. A root has none, and nor has a token left unattached."""
    relation: str = "dep"


class Triple(NamedTuple):
    """A verb and its arguments by meaning: in "it was eaten by rats", "rats" is the subject."""

    verb: int
    subject: int | None
    object: int | None
    passive: bool


@dataclass(frozen=True)
class Parse:
    """The tokens of any number of sentences, in text order."""

    nodes: Sequence[Node]

    def children(self, head: int, *relations: str) -> list[int]:
        """The dependents of a node: those with these relations, or else all."""
        found = self._children.get(head, ())
        return [at for at in found if not relations or self.nodes[at].relation in relations]

    def within(self, start: int, end: int) -> "Parse":
        """The part that begins in this span, without the arcs that leave it."""
        first, stop = (bisect_left(self.nodes, at, key=attrgetter("start")) for at in (start, end))
        heads = {at: at - first for at in range(first, stop)}
        return Parse(
            [
                node if node.head is None else node._replace(head=heads.get(node.head))
                for node in self.nodes[first:stop]
            ]
        )

    @cached_property
    def triples(self) -> list[Triple]:
        """At least one for each verb, and one more for each further coordinated argument."""
        verbs = (at for at, node in enumerate(self.nodes) if node.tag == "VERB")
        return [triple for verb in verbs for triple in self._triples_of(verb)]

    @cached_property
    def _children(self) -> dict[int, list[int]]:
        children: dict[int, list[int]] = {}
        for at, node in enumerate(self.nodes):
            if node.head is not None:
                children.setdefault(node.head, []).append(at)
        return children

    def _triples_of(self, verb: int) -> Iterator[Triple]:
        subjects, passive = self._grammatical_subjects(verb)
        objects = self._nouns(verb, self.children(verb, "obj"))
        if passive:
            subjects, objects = self._nouns(verb, self._agents(verb)), objects or subjects
        subject, thing = next(iter(subjects), None), next(iter(objects), None)
        yield Triple(verb, subject, thing, passive)
        yield from (Triple(verb, other, thing, passive) for other in subjects[1:])
        yield from (Triple(verb, subject, other, passive) for other in objects[1:])

    def _grammatical_subjects(self, verb: int) -> tuple[list[int], bool]:
        """Its own or those that it shares with another verb, and whether it is passive."""
        node = self.nodes[verb]
        passive = bool(self.children(verb, "nsubj:pass", "aux:pass", "obl:agent"))
        if self._is_participle(verb) and node.head is not None:
            return [node.head], not node.text.lower().endswith("ing")
        for _ in range(_LONGEST_CHAIN):
            if own := self.children(verb, "nsubj", "nsubj:pass"):
                return self._nouns(verb, own), passive
            head, relation = self.nodes[verb].head, self.nodes[verb].relation
            if head is None or relation not in ("conj", "xcomp"):
                break
            if relation == "xcomp" and (controllers := self.children(head, "obj", "iobj")):
                return controllers, passive
            if relation == "conj" and not self.children(verb, "obj", "aux"):
                passive = passive or bool(self.children(head, "aux:pass"))
            verb = head
        return [], passive

    def _is_participle(self, verb: int) -> bool:
        """Whether it modifies a noun, as in "a letter written in haste"."""
        clausal = self.children(verb, "mark", "nsubj", "nsubj:pass", "aux")
        return self.nodes[verb].relation in ("acl", "amod") and not clausal

    def _agents(self, verb: int) -> list[int]:
        return [
            at
            for at in self.children(verb, "obl", "obl:agent")
            if any(self.nodes[case].text.lower() == "by" for case in self.children(at, "case"))
        ]

    def _nouns(self, verb: int, arguments: Iterable[int]) -> list[int]:
        """With those coordinated to them, and a relative pronoun's noun in its place."""
        clause = self.nodes[verb]
        nouns: list[int] = []
        for at in arguments:
            is_relative = self.nodes[at].text.lower() in _RELATIVE_PRONOUNS
            if is_relative and clause.relation == "acl:relcl" and clause.head is not None:
                nouns.append(clause.head)
            else:
                nouns += (at, *self.children(at, "conj"))
        return nouns
