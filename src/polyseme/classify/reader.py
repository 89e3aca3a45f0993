"""Tagging documents through the cache."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from itertools import islice
from numbers import Integral
from pathlib import Path

from polyseme.analysis.analyser import Analyser, Progress
from polyseme.classify.readings import Reading, read_with_each
from polyseme.classify.store import Store
from polyseme.errors import InputError
from polyseme.methods import Method, find_method
from polyseme.resources.cache import cache_dir
from polyseme.tagger.digests import method_digest, model_digest
from polyseme.tagger.targets import checked_text, several

Mapping = str | Path | Method
Documents = Iterable[str | Reading]

# An interrupted run keeps all but its last few documents.
_STORED_TOGETHER = 200


@dataclass(frozen=True)
class Reader:
    """Turns texts into readings, and tags each distinct text only once."""

    mapping: Mapping = "neural"
    model: str | Path = "default"
    cache: bool | str | Path = True
    """A folder, True for the user's own cache, or False to store nothing."""
    threads: int | None = None

    def read(self, documents: Documents, progress: Progress | None = None) -> list[Reading]:
        """A reading for each document, in order. `progress` gets counts of characters."""
        listed = listed_documents(documents)
        texts = list(dict.fromkeys(each for each in listed if isinstance(each, str)))
        known = self._tagged(texts, progress) if texts else {}
        return [known[each] if isinstance(each, str) else each for each in listed]

    def _tagged(self, texts: Sequence[str], progress: Progress | None) -> dict[str, Reading]:
        if self.threads is not None and (
            not isinstance(self.threads, Integral) or self.threads < 1
        ):
            raise InputError(f"threads must be at least 1, not {self.threads}")
        method, analyser = find_method(self.mapping), Analyser.of(self.model)
        store, width = self._store(method), analyser.load_model().width
        stored = store.get(texts) if store else {}
        known = {text: Reading.from_bytes(text, value, width) for text, value in stored.items()}
        if progress:
            progress(sum(map(len, known)))
        missing = [text for text in texts if text not in known]
        fresh = read_with_each(missing, [method], analyser, self.threads, progress)
        while batch := {each.text: each for (each,) in islice(fresh, _STORED_TOGETHER)}:
            known |= batch
            if store:
                store.put({text: reading.to_bytes() for text, reading in batch.items()})
        return known

    def _store(self, method: Method) -> Store | None:
        if not self.cache:
            return None
        folder = (
            Path(self.cache) if isinstance(self.cache, str | Path) else cache_dir() / "classify"
        )
        settings = version("polyseme"), model_digest(self.model), method_digest(method)
        return Store(folder, " ".join(settings))


def listed_documents(documents: Documents) -> list[str | Reading]:
    if getattr(several(documents), "ndim", 1) != 1:  # A data frame would iterate over its headings.
        raise InputError("give one column of texts, not a table")
    return [each if isinstance(each, Reading) else str(checked_text(each)) for each in documents]
