"""The gloss and collocation links that `pagerank` walks along."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from polyseme.analysis.analyser import Analyser
from polyseme.corpora.gloss_corpus import read_tagged_definitions
from polyseme.knowledge.gloss_links import write_links
from polyseme.knowledge.matrices import mapped, sparse
from polyseme.lexicon import Lexicon, wordnet
from polyseme.resources.catalog import locate
from polyseme.tables.texts import definitions, openings
from polyseme.text.passage import Passage

_BREAK = re.compile(r"[.;:!?\n()]")
_FARTHEST = 2
_LEAST_INFORMATION = 3.0

Tagged = list[tuple[int, int, int]]
"""The start, end and synset of each word of a text."""


def build_links(path: str | Path, model: str | Path = "default") -> None:
    """Tag every definition and Wikipedia's openings, and write the links."""
    lexicon, texts = wordnet(), openings()
    glosses = _princeton_links(lexicon)
    glosses += definition_links(lexicon, tagged(definitions(lexicon), model))
    pairs = collocations(lexicon, texts, tagged(texts, model))
    write_links(Path(path), lexicon, {"gloss": glosses, "collocation": pairs})


def tagged(texts: Iterable[str], model: str | Path = "default") -> Iterable[Tagged]:
    """The encoder's best sense for each word of each text."""
    found: Tagged = []
    for _, context in Analyser.of(model, joint=True).run(map(Passage, texts), None, None):
        if context:
            words = context.words
            best = context.synsets[words.ranking(words.scores)[words.starts]]
            found += zip(*words.spans[:, :2].T.tolist(), best.tolist(), strict=True)
        else:
            yield found
            found = []


def definition_links(lexicon: Lexicon, tags: Iterable[Tagged]) -> csr_array:
    """From each synset to those in its definition, given the definitions in the synsets' order."""
    pairs = [(own, synset) for own, words in enumerate(tags) for *_, synset in words]
    return mapped(_counted(lexicon, pairs), np.sign)


def collocations(lexicon: Lexicon, texts: Iterable[str], tags: Iterable[Tagged]) -> csr_array:
    """Synsets that are near each other in a clause far more often than by chance."""
    pairs: list[tuple[int, int]] = []
    for text, words in zip(texts, tags, strict=True):
        recent: list[int] = []
        reached = 0
        for start, end, synset in words:
            if _BREAK.search(text, reached, start):
                recent = []
            pairs += ((min(synset, other), max(synset, other)) for other in recent)
            recent, reached = [*recent, synset][-_FARTHEST:], end
    counts = _counted(lexicon, pairs).tocoo()
    totals = counts.sum(axis=0) + counts.sum(axis=1)
    information = np.log(counts.data * totals.sum() / totals[counts.row] / totals[counts.col])
    kept = information > _LEAST_INFORMATION
    return sparse(counts.row[kept], counts.col[kept], 1, counts.shape)


def _princeton_links(lexicon: Lexicon) -> csr_array:
    """The gloss corpus's own tags. A definition's id is like ``v00001740_d``."""
    pairs = [
        (lexicon.synset(f"{text.id[1:9]}-{text.id[0]}").index, lexicon.arrays.sense_synset[sense])
        for text in read_tagged_definitions(locate("gloss-corpus"))
        for label in text.labels
        for key in label.keys
        if (sense := lexicon.sense_index(key)) is not None
    ]
    return _counted(lexicon, pairs)


def _counted(lexicon: Lexicon, pairs: list[tuple[int, int]]) -> csr_array:
    """How often each pair of different synsets occurs."""
    cells = np.array(pairs, np.int32).reshape(-1, 2)
    rows, columns = cells[cells[:, 0] != cells[:, 1]].T
    return sparse(rows, columns, 1, (lexicon.synset_count, lexicon.synset_count))
