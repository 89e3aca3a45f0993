"""Building a folder of signatures from a corpus."""

import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from polyseme.errors import InputError
from polyseme.knowledge.signatures import Signatures
from polyseme.lexicon import Lexicon, wordnet
from polyseme.lexicon.records import NOUN
from polyseme.lexicon.tables import gather
from polyseme.methods.saved import saving
from polyseme.signatures.corpus import Corpus
from polyseme.signatures.counting import Counter
from polyseme.signatures.examples import Examples, pooled
from polyseme.signatures.index import INDEX_FILE, Index, Texts, indexed
from polyseme.signatures.relatives import relatives_examples
from polyseme.signatures.settings import Settings
from polyseme.signatures.tagged import tagged_examples
from polyseme.tagger import Tagger

Progress = Callable[[str, int, int], None]
"""Gets a stage's name, how much of it is done, and its size."""


def quietly(stage: str, done: int, total: int) -> None:
    """The `Progress` that shows nothing."""


def build(
    corpus: Texts | Index,
    folder: str | Path,
    words: Iterable[str] | None = None,
    *,
    pos: str | None = None,
    settings: Settings | None = None,
    reference: Texts | Index | None = None,
    tagger: Tagger | None = None,
    progress: Progress = quietly,
) -> Signatures:
    """Build the signatures of `words`, or of all nouns, and save them with the corpus's index.

    Args:
        corpus: Its texts, or the `Index` of an earlier build.
        folder: A new or empty folder.
        pos: Only this part of speech of the words.
        reference: A second corpus. Terms that it never has in a sentence with the word are dropped.
        tagger: For the sources that use one, if not the default one.
    """
    lexicon, settings = wordnet(), settings or Settings()
    senses = senses_of(lexicon, words, pos)
    with saving(folder, "signature") as draft, tempfile.TemporaryDirectory(dir=draft) as scratch:
        progress("indexing", 0, 1)
        if isinstance(corpus, Index):
            shutil.copyfile(corpus.path, draft / INDEX_FILE)
        main, other = Corpus(indexed(corpus, draft / INDEX_FILE), lexicon), None
        if reference is not None:
            other = Corpus(indexed(reference, Path(scratch, INDEX_FILE)), lexicon)
        progress("indexing", 1, 1)
        examples = find_examples(main, senses, settings, tagger=tagger, progress=progress)
        counter = Counter(main, senses, examples, other)
        signatures = counter.signatures(
            settings, filtered=reference is not None, progress=partial(progress, "weighting")
        )
        signatures.write(draft)
    return replace(signatures, folder=Path(folder))


def find_examples(
    corpus: Corpus,
    senses: NDArray[np.intp],
    settings: Settings,
    *,
    tagger: Tagger | None = None,
    hidden: Collection[int] = (),
    progress: Progress = quietly,
) -> Examples:
    """Examples of each sense, from the source that `settings` names."""
    found = []
    if settings.source in ("tagger", "both"):
        report = partial(progress, "tagging")
        found.append(tagged_examples(corpus, senses, settings, tagger or Tagger(), report))
    if settings.source != "tagger":
        progress("searching", 0, 1)
        found.append(relatives_examples(corpus, senses, settings, hidden))
        progress("searching", 1, 1)
    return pooled(*found) if settings.source == "both" else found[0]


def senses_of(
    lexicon: Lexicon, words: Iterable[str] | None, pos: str | None = None
) -> NDArray[np.intp]:
    """All the senses of these words, or of all nouns, in the lexicon's order."""
    arrays = lexicon.arrays
    if words is None:
        if pos not in (None, "n"):
            raise InputError("a part of speech other than n needs a list of words")
        return np.flatnonzero(arrays.synset_pos[arrays.sense_synset] == NOUN)
    if isinstance(words, str) or not (words := list(words)):
        raise InputError("give a list of one or more words")
    if not all(isinstance(word, str) for word in words):
        raise InputError("give words as strings")
    senses = [sense.index for word in words for sense in lexicon.find(word, pos)]
    return gather(arrays.entry_start, np.unique(arrays.sense_entry[senses]))[0]
