"""Verbs' preferences for the classes of their subjects and objects (Resnik 1997)."""

from functools import cache, cached_property
from pathlib import Path
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.errors import InputError, NotFoundError
from polyseme.knowledge.matrices import mapped, rows_of, sparse
from polyseme.knowledge.table_file import opened_table, write_table
from polyseme.lexicon import Lexicon, Sense, Synset

FORMAT = 1
TABLE = Path(__file__).with_name("preference_table") / "preferences.npz"

Role = Literal["subject", "object"]
ROLES: tuple[Role, ...] = get_args(Role)
Verb = str | Sense | Synset
"""A lemma, which stands for all its senses together, or one sense."""


class Preferences:
    """Learned from `uses`, which has a row for each: the verb's sense, a role, the noun's sense.

    A noun's *classes* are its synset and all of that synset's hypernyms.
    """

    def __init__(self, lexicon: Lexicon, uses: NDArray[np.integer]) -> None:
        self.lexicon = lexicon
        self.uses = uses

    def association(self, verb: Verb, role: Role, noun_class: Synset) -> float:
        """The class's share of the verb's `strength`: negative if it is avoided, 0 if unseen."""
        return dict(self.preferred(verb, role, None)).get(noun_class, 0.0)

    def strength(self, verb: Verb, role: Role) -> float:
        """How choosy the verb is: the divergence of its classes from all verbs', in nats."""
        return float(self._terms_of(verb, role).sum())

    def preferred(self, verb: Verb, role: Role, most: int | None = 5) -> list[tuple[Synset, float]]:
        """The classes with the highest `association`, best first."""
        terms = self._terms_of(verb, role)
        if (strength := float(terms.sum())) <= 0:
            return []
        best = (-terms.data).argsort(kind="stable")[:most]
        pairs = zip(terms.indices[best].tolist(), terms.data[best].tolist(), strict=True)
        return [(Synset(self.lexicon, synset), term / strength) for synset, term in pairs if term]

    def terms(self, slots: NDArray[np.integer]) -> csr_array:
        """Association times strength, P(c|v) log(P(c|v) / P(c)): a row a slot, a column a class."""
        nouns = self._counts[slots]
        classes = nouns @ self._classes
        rows = np.arange(len(slots)).repeat(np.diff(classes.indptr))
        usual = self._usual[slots[rows] % len(ROLES), classes.indices]
        chances = classes.data / nouns.sum(axis=1)[rows]
        # Rounding makes a class that is exactly as usual, such as the root, give exactly nothing.
        return mapped(classes, lambda _: chances * np.log(chances / usual).round(4))

    def lemma_slots(
        self, entries: NDArray[np.integer], roles: NDArray[np.intp]
    ) -> NDArray[np.intp]:
        """The slots for these roles of verbs, each in all its senses."""
        return self.sense_slots(self.lexicon.synset_count + entries, roles)

    def sense_slots(
        self, synsets: NDArray[np.integer], roles: NDArray[np.intp]
    ) -> NDArray[np.intp]:
        """The slots for these roles of verb synsets."""
        return synsets.astype(np.intp) * len(ROLES) + roles

    def write(self, path: Path) -> None:
        rows = self.uses[np.lexsort(self.uses.T[::-1])].astype(np.int32)
        write_table(path, FORMAT, self.lexicon, {"columns": np.ascontiguousarray(rows.T)})

    @classmethod
    def read(cls, path: Path, lexicon: Lexicon) -> "Preferences":
        with opened_table(path, FORMAT, lexicon) as arrays:
            uses = arrays["columns"].astype(np.int32, casting="safe").reshape(3, -1).T
            if (uses < 0).any() or (uses >= (lexicon.sense_count, 2, lexicon.sense_count)).any():
                raise ValueError("a sense or a role is out of range")
        return cls(lexicon, uses)

    def _terms_of(self, verb: Verb, role: Role) -> csr_array:
        if role not in ROLES:
            raise InputError(f"a role is one of {', '.join(ROLES)}, not {role!r}")
        roles = np.array([ROLES.index(role)])
        if isinstance(verb, Sense | Synset):
            synset = verb.synset if isinstance(verb, Sense) else verb
            return self.terms(self.sense_slots(np.array([synset.index]), roles))
        entry = self.lexicon.entry(verb.lower().replace(" ", "_"), "v")
        if entry is None:
            raise NotFoundError(f"{self.lexicon.name} has no verb {verb!r}")
        return self.terms(self.lemma_slots(np.array([entry]), roles))

    @cached_property
    def _counts(self) -> csr_array:
        """A row a slot, and a column for each noun synset that occurs."""
        arrays = self.lexicon.arrays
        verbs, roles, _ = self.uses.T.astype(np.intp)
        by_sense = self.sense_slots(arrays.sense_synset[verbs], roles)
        by_lemma = self.lemma_slots(arrays.sense_entry[verbs], roles)
        nouns, columns = self._nouns
        shape = (self.lexicon.synset_count + len(arrays.entry_pos)) * len(ROLES), len(nouns)
        counts = sparse(np.concatenate([by_sense, by_lemma]), np.tile(columns, 2), 1, shape)
        # A set phrase that recurs says little more about its class than one use does.
        return mapped(counts, lambda uses: np.log2(1 + uses))

    @cached_property
    def _nouns(self) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
        return np.unique(self.lexicon.arrays.sense_synset[self.uses[:, 2]], return_inverse=True)

    @cached_property
    def _classes(self) -> csr_array:
        return classes_of(self.lexicon, self._nouns[0])

    @cached_property
    def _usual(self) -> NDArray[np.float32]:
        """P(c) in each role, over all verbs."""
        end = self.lexicon.synset_count * len(ROLES)
        nouns = (self._counts[role : end : len(ROLES)].sum(axis=0) for role in range(len(ROLES)))
        return np.array([each @ self._classes / max(each.sum(), 1) for each in nouns], np.float32)


def classes_of(lexicon: Lexicon, synsets: NDArray[np.integer]) -> csr_array:
    """A row for each noun synset, with 1 for each of its classes."""
    arrays = lexicon.arrays
    ancestors = rows_of(arrays.ancestor_start, arrays.ancestor, synsets, len(arrays.depth))
    return ancestors[:, : lexicon.synset_count]


@cache
def shipped_preferences(lexicon: Lexicon) -> Preferences:
    """Those learned from WordNet's definitions and Wikipedia."""
    return Preferences.read(TABLE, lexicon)
