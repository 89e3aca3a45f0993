"""Examples of a sense: the uses of its word that the tagger labels so with confidence."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon import Sense
from polyseme.signatures.corpus import Corpus, Sentences
from polyseme.signatures.examples import Examples
from polyseme.signatures.settings import MOST_EXAMPLES
from polyseme.tagger import Tagger

# Both were fitted on development documents.
_CONFIDENT = 0.5
_AMOUNT_WEIGHT = 0.6
_USES_OF_A_WORD = 1_000


def tagged_examples(
    corpus: Corpus,
    senses: NDArray[np.intp],
    tagger: Tagger,
    most_sentences: int,
    progress: Callable[[int, int], None],
) -> Examples:
    """Examples of each sense. The tagger reads only sentences that hold the ambiguous words."""
    arrays = corpus.lexicon.arrays
    entries = np.unique(arrays.sense_entry[senses]).tolist()
    forms = [corpus.forms(entry) for entry in entries]
    found: dict[int, Sentences] = {}
    unclear = []
    for entry, own, uses in zip(entries, forms, corpus.uses(forms, _USES_OF_A_WORD), strict=True):
        if all(corpus.ambiguity(form) == 1 for form in own):
            found[arrays.entry_start.item(entry)] = uses
        else:
            unclear.append(uses)
    found = _labelled(corpus, _in_turn(unclear)[:most_sentences], tagger, progress) | found
    rows = [found.get(sense, np.empty(0, np.int32)) for sense in senses.tolist()]
    counts = np.array([len(row) for row in rows], np.float32)
    sentences = corpus.matrix([row[:MOST_EXAMPLES] for row in rows])
    return Examples(sentences, np.ones_like(counts), _AMOUNT_WEIGHT * np.log1p(counts))


def _in_turn(uses: list[Sentences]) -> Sentences:
    """Every word's first sentence, then every word's second, and so on, each once."""
    sentences = np.concatenate([np.empty(0, np.int32), *uses])
    turns = np.concatenate([[], *(np.arange(len(own)) for own in uses)])
    queue = sentences[turns.argsort(kind="stable")]
    return queue[np.sort(np.unique(queue, return_index=True)[1])]


def _labelled(
    corpus: Corpus, sentences: Sentences, tagger: Tagger, progress: Callable[[int, int], None]
) -> dict[int, Sentences]:
    """The sentences in which each sense was found."""
    found = defaultdict(list)
    documents = tagger.pipe(corpus.index.sentences(sentences))
    for done, (number, document) in enumerate(zip(sentences.tolist(), documents, strict=True), 1):
        for sense in {word.sense for word in document.words if word.confidence >= _CONFIDENT}:
            if isinstance(sense, Sense):
                found[sense.index].append(number)
        progress(done, len(sentences))
    return {sense: np.array(numbers, np.int32) for sense, numbers in found.items()}
