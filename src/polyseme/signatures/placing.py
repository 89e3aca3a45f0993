"""Where in the hierarchy a term that the lexicon lacks belongs, going by its uses."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from polyseme.errors import InputError, NotFoundError
from polyseme.knowledge.matrices import followed, links, scaled, sparse
from polyseme.knowledge.signature_terms import WORD, remembered_terms
from polyseme.knowledge.signatures import HOW_TO_BUILD, Signatures
from polyseme.lexicon import Synset
from polyseme.lexicon.records import NOUN
from polyseme.signatures.corpus import Corpus
from polyseme.signatures.index import Index
from polyseme.signatures.settings import MOST_EXAMPLES
from polyseme.signatures.weighting import strongest, weigh
from polyseme.tagger.targets import checked_text, several

# All were fitted on hidden nouns other than those that are scored.
_NEIGHBOURS = 60
_SHARPNESS = 2
_LEAST_DIRECTNESS = 0.2
_OWN_VOTE, _GRANDPARENT_VOTE = 0.2, 0.5
_MOST_WORDS = 24
_ALIKE_SHOWN = 3


class Placement(NamedTuple):
    synset: Synset
    score: float
    """Its share of all the votes."""
    alike: tuple[Synset, ...]
    """The synsets at or below it whose signatures are most like the term's."""


class Placed(NamedTuple):
    term: str
    uses: int
    """How many sentences hold the term."""
    placements: list[Placement]
    """Likeliest first. It is empty if the corpus says nothing about the term."""


def place(signatures: Signatures, term: str, top: int = 10, index: Index | None = None) -> Placed:
    """The synsets that a noun most likely belongs under.

    Its uses come from `index`, by default that of the signatures' own corpus.
    """
    return next(place_many(signatures, [term], top, index))


def place_many(
    signatures: Signatures, terms: Iterable[str], top: int = 10, index: Index | None = None
) -> Iterator[Placed]:
    """`place` for many terms, which is quicker than one at a time."""
    lexicon, arrays = signatures.lexicon, signatures.lexicon.arrays
    if not isinstance(top, int) or top < 1:
        raise InputError(f"top must be a whole number, at least 1, not {top!r}")
    synsets = arrays.sense_synset[signatures.senses]
    if np.count_nonzero(arrays.synset_pos == NOUN) > len(np.unique(synsets)):
        raise InputError(f"placing a term needs every noun's signature: {HOW_TO_BUILD}")
    if index is None and signatures.folder is None:
        raise NotFoundError("these signatures are in no folder, so give an index")
    corpus = Corpus(index or Index(str(signatures.folder)), lexicon)
    terms = [checked_text(term) for term in several(terms)]
    trust = np.maximum(signatures.directness, _LEAST_DIRECTNESS)
    by_term = scaled(signatures.weights, 1).T.tocsr()
    up = links(lexicon, np.arange(lexicon.synset_count), followed(["broader"]))
    for term, uses in zip(terms, corpus.uses([_forms(term) for term in terms]), strict=True):
        vector = _signature(signatures, corpus.index.sentences(uses[:MOST_EXAMPLES]))
        likeness = np.zeros(lexicon.synset_count)
        np.maximum.at(likeness, synsets, (vector @ by_term).toarray()[0] * trust)
        likeness[[synset.index for synset in lexicon.synsets(term, "n")]] = 0
        yield Placed(term, len(uses), _vote(signatures, up, likeness, top))


def _forms(term: str) -> list[str]:
    words = WORD.findall(term)
    if not 0 < len(words) <= _MOST_WORDS:
        raise InputError(f"a term needs 1 to {_MOST_WORDS} words: {term[:60]!r}")
    phrase = " ".join(words).lower()
    if phrase.endswith(("s", "x", "z", "ch", "sh")):
        return [phrase, f"{phrase}es"]
    return [phrase, f"{phrase}s", *([f"{phrase[:-1]}ies"] if phrase.endswith("y") else [])]


def _signature(signatures: Signatures, sentences: Iterable[str]) -> csr_array:
    """One row of t-scores against the signatures' corpus."""
    term_of, columns = remembered_terms(signatures.lexicon), signatures.columns
    terms = (term for text in sentences for term in {term_of[w] for w in WORD.findall(text)})
    found = np.array([columns[term] for term in terms if term in columns], np.int32)
    counts = sparse(np.zeros_like(found), found, 1, (1, len(columns)))
    shares = 1 / np.expm1(signatures.rarity)
    weights = weigh(counts, np.zeros(1, np.intp), shares, 1, "t-score")
    return strongest(weights, counts, signatures.settings["terms"])


def _vote(
    signatures: Signatures, up: csr_array, likeness: NDArray[np.float64], top: int
) -> list[Placement]:
    """The most alike synsets vote for their parents, and less for grandparents and themselves."""
    lexicon = signatures.lexicon
    voters = likeness.argpartition(-_NEIGHBOURS)[-_NEIGHBOURS:]
    voters = voters[likeness[voters] > 0]
    rows = np.arange(len(voters))
    own = sparse(rows, voters, likeness[voters] ** _SHARPNESS, (len(voters), len(likeness)))
    votes = (_OWN_VOTE * own + own @ up + _GRANDPARENT_VOTE * (own @ up @ up)).T.tocsr()
    totals = votes.sum(1)
    (chosen,) = totals.nonzero()
    placements = []
    for synset in chosen[(-totals[chosen]).argsort(kind="stable")[:top]].tolist():
        behind = voters[votes.indices[slice(*votes.indptr[synset : synset + 2])]]
        alike = behind[(-likeness[behind]).argsort()[:_ALIKE_SHOWN]].tolist()
        placements.append(
            Placement(
                Synset(lexicon, synset),
                float(totals[synset] / totals.sum()),
                tuple(Synset(lexicon, index) for index in alike),
            )
        )
    return placements
