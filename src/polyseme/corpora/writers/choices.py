"""The output of ``choose``."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from polyseme.corpora.questions import Question
from polyseme.corpora.writers.columns import aligned

ChoiceFormat = Literal["table", "jsonl"]
Answer = tuple[Question, int, Sequence[float]]
"""A question, the index of the chosen definition, and the probability of each."""


def render_choices(
    answers: Iterable[Answer], output_format: ChoiceFormat, width: int | None = None
) -> Iterator[str]:
    """Yield `answers` as text, lazily. A table wraps its definitions to `width`."""
    if output_format == "jsonl":
        return (_json_line(*answer) for answer in answers)
    rows = (_table_row(*answer) for answer in answers)
    return aligned(("id", "word", "choice", "conf", "definition"), rows, width)


def _json_line(question: Question, index: int, probabilities: Sequence[float]) -> str:
    rounded = [round(probability, 8) for probability in probabilities]
    fields = {"id": question.id, "choice": index, "probabilities": rounded}
    return json.dumps(fields, separators=(",", ":")) + "\n"


def _table_row(question: Question, index: int, probabilities: Sequence[float]) -> list[str]:
    word = question.text[slice(*question.span)]
    confidence = f"{probabilities[index]:.2f}"
    return [str(question.id), word, str(index), confidence, question.definitions[index]]
