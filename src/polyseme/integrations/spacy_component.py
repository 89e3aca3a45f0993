"""The tagger as a spaCy component."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Self

from spacy.tokens import Doc
from spacy.util import minibatch

from polyseme.errors import ResourceError
from polyseme.integrations.spacy_annotations import annotate, register_extensions
from polyseme.tagger import Tagger

_SAVED, _FORMAT = "glossary.json", 1


class SenseComponent:
    """Tags ``doc.text``, so it gives `tagger`'s own results whatever else is in the pipeline."""

    def __init__(self, tagger: Tagger, prefix: str = "") -> None:
        register_extensions(prefix)
        self.tagger = tagger
        self.prefix = prefix

    def __call__(self, doc: Doc) -> Doc:
        annotate(doc, self.tagger.tag(doc.text), self.tagger, self.prefix)
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1_000) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):  # type: ignore[no-untyped-call]
            for doc, tagged in zip(docs, self.tagger.pipe([d.text for d in docs]), strict=True):
                annotate(doc, tagged, self.tagger, self.prefix)
                yield doc

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """The options are in spaCy's config, but that doubles any dollar sign in a glossary."""
        Path(path).mkdir(exist_ok=True)
        saved = {"format": _FORMAT, "glossary": self.tagger.glossary}
        Path(path, _SAVED).write_text(json.dumps(saved), encoding="utf-8")

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self:
        saved = json.loads(Path(path, _SAVED).read_bytes())
        if saved["format"] != _FORMAT:
            raise ResourceError(f"{path} is in format {saved['format']}; upgrade Polyseme")
        if saved["glossary"] is not None:
            self.tagger.glossary = [(term, definition) for term, definition in saved["glossary"]]
        return self

    def __reduce__(self) -> tuple[type["SenseComponent"], tuple[Tagger, str]]:
        return SenseComponent, (self.tagger, self.prefix)  # A new process needs the extensions.
