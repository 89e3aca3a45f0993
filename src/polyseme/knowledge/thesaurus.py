"""Categories of meaning: WordNet's own, which hold synsets, or a thesaurus's, which hold words."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, eye_array, hstack

from polyseme.corpora.thesaurus import Listing
from polyseme.knowledge.gloss_words import DEFINITION, gloss_words
from polyseme.knowledge.matrices import followed, links, mapped, rows_of, sparse
from polyseme.lexicon import POS, Lexicon, spelling
from polyseme.lexicon.tables import gather


class Categories(NamedTuple):
    """The matrices have a column a category."""

    names: Sequence[str]
    members: csr_array
    """A row a synset, with 1 for each category that holds it."""
    rarity: NDArray[np.float64]
    """The logarithm of how many times more synsets there are than a category holds."""


class Thesaurus(NamedTuple):
    """The matrices have a column a category."""

    names: Sequence[str]
    members: csr_array
    """A row an entry, with 1 for each category that lists it."""
    terms: csr_array
    """A row a term of `gloss_words`, with 1 for each category that lists a word with it."""


@cache
def wordnet_categories(lexicon: Lexicon) -> Categories:
    """A synset is in its lexicographer file, and in the topic domains that it is part of.

    It is part of a domain if it or an ancestor is the domain or links to it, or if its definition
    names the domain.
    """
    arrays, table, count = lexicon.arrays, gloss_words(lexicon), lexicon.synset_count
    synsets, width = np.arange(count), len(table.rarity)
    linked = links(lexicon, synsets, followed(["topic_domain"]))
    domains = np.unique(linked.indices)
    ancestry = rows_of(arrays.ancestor_start, arrays.ancestor, synsets, count + len(POS))[:, :count]
    inherited = ancestry @ (linked + eye_array(count, dtype=np.float32))[:, domains]

    headwords = arrays.sense_entry[arrays.member_sense[arrays.member_start[domains]]]
    terms = rows_of(table.entry_start, table.entry_term, headwords, width)
    defining = (table.gloss_parts & DEFINITION).astype(np.bool_).astype(np.float32)
    found = (csr_array((defining, table.gloss_term, table.gloss_start)) @ terms.T).tocsr()
    named = mapped(found, lambda words: words // np.diff(terms.indptr)[found.indices])

    files = sparse(synsets, arrays.synset_supersense, 1, (count, len(lexicon.supersenses)))
    # "Music" is a domain as an art, as a sound and as an activity, but is one topic.
    topics, topic_of = np.unique(headwords, return_inverse=True)
    merged = sparse(np.arange(len(domains)), topic_of, 1, (len(domains), len(topics)))
    names = [*lexicon.supersenses, *map(lexicon.entry_lemma, topics.tolist())]
    members = mapped(hstack([files, (inherited + named) @ merged], "csr"), np.sign)
    return Categories(names, members, np.log(count / np.maximum(members.sum(0), 1)))


def compile_thesaurus(lexicon: Lexicon, listings: Iterable[Listing]) -> Thesaurus:
    """A word that the lexicon lacks is left out."""
    morphology, pos_of = lexicon.morphology, lexicon.arrays.entry_pos.data

    @cache
    def entries(word: str, pos: str | None) -> list[int]:
        readings = morphology.entries(spelling(word))
        fitting = [reading for reading in readings if pos in (None, POS[pos_of[reading[0]]])]
        as_written = [entry for entry, inflected in fitting if not inflected]
        return as_written or [entry for entry, _ in fitting]

    numbers: dict[str, int] = {}
    cells = [
        (entry, numbers.setdefault(category, len(numbers)))
        for word, pos, category in listings
        for entry in entries(word, pos)
    ]
    rows, columns = np.array(cells, np.int32).reshape(-1, 2).T
    members = sparse(rows, columns, 1, (len(pos_of), len(numbers)))
    table = gloss_words(lexicon)
    places, owners = gather(table.entry_start, rows)
    terms = sparse(table.entry_term[places], columns[owners], 1, (len(table.rarity), len(numbers)))
    return Thesaurus(list(numbers), mapped(members, np.sign), mapped(terms, np.sign))
