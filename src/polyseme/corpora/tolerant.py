"""Reading a corpus on past its bad records."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from polyseme.corpora.files import LineError, display_name
from polyseme.corpora.inputs import InputOptions, read_file
from polyseme.errors import InputError
from polyseme.text.passage import Passage


class Rejected(NamedTuple):
    file: str
    line: int | None
    reason: str
    record: str | None
    """As it was written, or None if the fault ended the reading of its file."""

    def __str__(self) -> str:
        return self.reason if self.line is None else f"{self.file}, line {self.line}: {self.reason}"


def read_tolerantly(
    paths: Iterable[str], options: InputOptions, set_aside: Callable[[Rejected], None]
) -> Iterator[tuple[str, Iterator[Passage]]]:
    """Each file with its documents, which have the ids that `read_passages` gives.

    A bad record keeps its position, so mending it changes no other document's id.
    """
    position = 0

    def reject(rejected: Rejected) -> None:
        nonlocal position
        position += 1
        set_aside(rejected)

    def skip_record(error: LineError, record: str) -> None:
        reject(Rejected(error.file, error.line_number, error.problem, record.removesuffix("\n")))

    def documents(path: str) -> Iterator[Passage]:
        nonlocal position
        count = 0
        try:
            for passage in read_file(path, options, skip_record):
                position, count = position + 1, count + 1
                yield replace(passage, id=position) if passage.id is None else passage
        except InputError as error:
            line, problem = error.args[1:] if isinstance(error, LineError) else (None, error)
            lost = f"the file after its first {count:,} documents" if count else "the file"
            reject(Rejected(display_name(path), line, f"{problem}; {lost} is left out", None))

    return ((path, documents(path)) for path in paths)
