"""Tagged documents as Parquet, with a row for each word."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import IO, TYPE_CHECKING, Any

from polyseme.extras import require

if TYPE_CHECKING:
    from polyseme.lexicon import Sense
    from polyseme.text.document import Document, GlossarySense

_ROWS_IN_A_BATCH = 1 << 12
_BATCHES_IN_A_GROUP = 32


def parquet_schema() -> Any:
    """The fields of JSON Lines. It is the same for every file, so that shards read as one table."""
    arrow = require("pyarrow", "parquet")
    text, offset = arrow.string(), arrow.int32()
    return arrow.schema(
        [
            ("id", text),
            ("start", offset),
            ("end", offset),
            ("text", text),
            *((name, text) for name in ("lemma", "pos", "key", "synset", "definition")),
            ("confidence", arrow.float64()),
            ("parts", arrow.list_(arrow.list_(offset))),
            ("fallback", arrow.bool_()),
            ("translations", arrow.list_(text)),
            ("explanation", text),
        ]
    )


def write_parquet(documents: Iterable[Document], stream: IO[bytes]) -> None:
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    schema, rows = parquet_schema(), _rows(documents)

    def batches() -> Iterator[Any]:
        while batch := list(islice(rows, _ROWS_IN_A_BATCH)):
            yield arrow.record_batch(list(zip(*batch, strict=True)), schema=schema)

    remaining = batches()
    with parquet.ParquetWriter(stream, schema, compression="zstd") as writer:
        while group := list(islice(remaining, _BATCHES_IN_A_GROUP)):
            writer.write_table(arrow.Table.from_batches(group))


def _rows(documents: Iterable[Document]) -> Iterator[tuple[object, ...]]:
    for document in documents:
        id = None if document.id is None else str(document.id)
        for word in document.words:
            yield (
                id,
                word.start,
                word.end,
                word.text,
                *_sense_cells(word.sense),
                float(f"{word.confidence:.4g}"),
                word.parts if len(word.parts) > 1 else None,
                word.fallback,
                word.translations,
                word.explanation,
            )


@lru_cache(maxsize=1 << 15)
def _sense_cells(sense: Sense | GlossarySense) -> tuple[str | None, ...]:
    meaning = (None, sense.definition) if sense.synset is None else (sense.synset.id, None)
    return sense.lemma, sense.pos, sense.key, *meaning
