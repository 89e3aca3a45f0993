"""Walker's thesaurus method (1987): the words around vote for the categories that they are in."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.analysis.context import Context
from polyseme.corpora.thesaurus import read_thesaurus
from polyseme.errors import InputError
from polyseme.knowledge.matrices import followed, links, mapped, scaled, sparse
from polyseme.knowledge.thesaurus import (
    Categories,
    Thesaurus,
    compile_thesaurus,
    wordnet_categories,
)
from polyseme.lexicon import Lexicon, wordnet
from polyseme.methods.base import Evidence, Method
from polyseme.methods.glosses import CLOSE_RELATIONS, Glosses
from polyseme.methods.neighbourhood import Neighbourhood, Scope, check_choice, listed, strongest
from polyseme.methods.overlap import Lemmas, Overlap

# All were fitted on development documents.
_NEARNESS = 30.0
_RARITY_POWER = 1.5
_LENGTH_POWER = 0.3
_FAINT = 5.0
_SHARPNESS = 1.5
_SHARPNESS_WITH_PRIOR = 0.7
_PRIOR_WEIGHT = 0.75
_TYPICAL_RARITY = 5.0


@dataclass(frozen=True, kw_only=True)
class Walker(Method):
    """Prefers the sense whose categories get most votes."""

    name = "walker"
    thesaurus: str | Path | None = None
    """A file for `read_thesaurus`. By default, WordNet's domains and lexicographer files."""
    relations: tuple[str, ...] = CLOSE_RELATIONS
    """Which related synsets help to place a sense in categories."""
    scope: Scope = "text"
    prior: bool = True
    _listed: Thesaurus | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        check_choice("scope", self.scope, Scope)
        followed(self.relations)
        if self.thesaurus is None:
            return
        if not isinstance(self.thesaurus, str | PathLike) or not self.thesaurus:
            raise InputError(f"thesaurus must be a file's path, not {self.thesaurus!r}")
        categories = compile_thesaurus(wordnet(), read_thesaurus(self.thesaurus))
        if not categories.names:
            raise InputError(f"WordNet has none of the words of the thesaurus {self.thesaurus}")
        object.__setattr__(self, "_listed", categories)

    @property
    def any_wordnet(self) -> bool:
        return self.thesaurus is None

    @property
    def prior_weight(self) -> float:
        return _PRIOR_WEIGHT * self.prior

    def score(self, context: Context) -> Evidence:
        lexicon, around, lemmas = context.lexicon, Neighbourhood(context), Lemmas(context)
        if self._listed:
            names = self._listed.names
            by_sense = self._fitted(lexicon, lemmas, self._listed)
            by_lemma = scaled(self._listed.members[lemmas.entries], 1)
        else:
            categories = wordnet_categories(lexicon)
            names = categories.names
            by_sense = self._given(lexicon, lemmas.synsets, categories)
            by_lemma = lemmas.averaged(by_sense, self.prior_weight)
            by_sense = scaled(by_sense, _LENGTH_POWER)
        weights = around.weights(self.scope, _NEARNESS, lemmas.of_word)
        votes = Overlap(around, lemmas, by_sense, by_lemma, weights)

        def explain(_: int, candidate: int) -> str:
            tallies = "; ".join(
                f"{listed([names[category]])} ({voters.sum():.1f}) "
                f"from {listed(map(lemmas.name, strongest(voters, 3)))}"
                for category, voters in votes.shared(candidate, 3)
            )
            return f"votes for {tallies}" if tallies else "no votes for its categories"

        sharpness = _SHARPNESS_WITH_PRIOR if self.prior else _SHARPNESS
        return Evidence(around.spread(sharpness * np.log1p(votes.totals / _FAINT)), explain)

    def _given(
        self, lexicon: Lexicon, synsets: NDArray[np.int32], categories: Categories
    ) -> csr_array:
        """A sense is in a category the more, the more of its relatives are and the rarer it is."""
        members = categories.members
        counts = members[synsets] + links(lexicon, synsets, followed(self.relations)) @ members
        rarity = ((categories.rarity / _TYPICAL_RARITY) ** _RARITY_POWER)[counts.indices]
        return mapped(counts, lambda count: np.sqrt(count) * rarity)

    def _fitted(self, lexicon: Lexicon, lemmas: Lemmas, thesaurus: Thesaurus) -> csr_array:
        """A thesaurus lists words, so share each listing among the senses whose glosses fit it."""
        glosses = Glosses(lexicon, self.relations)
        described = glosses.of_synsets(lemmas.synsets)
        # The word itself is in every one of its glosses and categories, which tells nothing.
        itself = mapped(glosses.of_entries(lemmas.entries), np.sign)[lemmas.of_sense]
        described = described - described.multiply(itself)
        listings = thesaurus.members[lemmas.entries[lemmas.of_sense]]
        fits = (described @ thesaurus.terms).multiply(listings).tocoo()
        _, listing = np.unique(
            lemmas.of_sense[fits.row] * len(thesaurus.names) + fits.col, return_inverse=True
        )
        shares = fits.data / np.bincount(listing, fits.data)[listing]
        return sparse(fits.row, fits.col, shares, fits.shape)
