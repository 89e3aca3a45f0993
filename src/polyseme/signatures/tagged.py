"""Examples of a sense: the uses of its word that the tagger labels so with confidence."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from polyseme.lexicon import Sense
from polyseme.signatures.corpus import Corpus, Sentences
from polyseme.signatures.examples import Examples
from polyseme.signatures.settings import MOST_EXAMPLES, Settings
from polyseme.tagger import Tagger

# Both were fitted on development documents.
_CONFIDENT = 0.5
_AMOUNT_WEIGHT = 0.8
_USES_OF_A_WORD = 1_000


def tagged_examples(
    corpus: Corpus,
    senses: NDArray[np.intp],
    settings: Settings,
    tagger: Tagger,
    progress: Callable[[int, int], None],
) -> Examples:
    """Examples of each sense. The tagger reads only sentences that hold the words."""
    entries, sizes = np.unique(corpus.lexicon.arrays.sense_entry[senses], return_counts=True)
    if settings.source == "both":  # Relatives alone will do for a word with one sense.
        entries = entries[sizes > 1]
    uses = corpus.uses(map(corpus.forms, entries.tolist()), _USES_OF_A_WORD)
    sentences = _in_turn(uses)[: settings.tagged_sentences]
    found: dict[int, dict[int, None]] = defaultdict(dict)
    counts = np.zeros(corpus.lexicon.sense_count, np.float32)
    documents = tagger.pipe(corpus.index.sentences(sentences))
    for done, (number, document) in enumerate(zip(sentences.tolist(), documents, strict=True), 1):
        for word in document.words:
            if isinstance(word.sense, Sense):
                counts[word.sense.index] += word.confidence
                if word.confidence >= _CONFIDENT:
                    found[word.sense.index][number] = None
        progress(done, len(sentences))
    rows = [np.array([*found.get(s, ())][:MOST_EXAMPLES], np.int32) for s in senses.tolist()]
    amount = np.log1p(counts[senses]) * np.float32(_AMOUNT_WEIGHT)
    return Examples(corpus.matrix(rows), np.ones_like(amount), amount, True)


def _in_turn(uses: list[Sentences]) -> Sentences:
    """Every word's first sentence, then every word's second, and so on, each once."""
    sentences = np.concatenate([np.empty(0, np.int32), *uses])
    turns = np.concatenate([[], *(np.arange(len(own)) for own in uses)])
    queue = sentences[turns.argsort(kind="stable")]
    return queue[np.sort(np.unique(queue, return_index=True)[1])]
