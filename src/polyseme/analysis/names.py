"""Names: runs of tokens that the model reads as a person, a group or a location."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.scoring import NAME_KINDS
from polyseme.text.function_words import NEVER_A_SENSE
from polyseme.text.windows import Window


def name_runs(
    text: str, window: Window, tokens: Iterable[int], odds: NDArray[np.float64]
) -> Iterator[tuple[int, int, str]]:
    """The first and last token of each run among `tokens`, and its likeliest kind."""
    runs: list[list[int]] = []
    for token in tokens:
        form = window.forms[token]
        if token < window.lead or form in ",;:" or form.isspace() or "@" in form or "/" in form:
            continue
        if runs and runs[-1][-1] == token - 1 and not _breaks_off(text, window, runs[-1]):
            runs[-1].append(token)
        else:
            runs.append([token])
    for run in runs:
        if words := [token for token in run if _can_end_a_name(window.forms[token])]:
            yield words[0], words[-1], NAME_KINDS[odds[words].prod(0).argmax()]


def _breaks_off(text: str, window: Window, run: list[int]) -> bool:
    """Lists have a name a cell or line, but wrapped text may split one after its first word."""
    gap = text[window.spans[run[-1]][1] : window.spans[run[-1] + 1][0]]
    return "\t" in gap or gap.count("\n") > (len(run) == 1)


def _can_end_a_name(form: str) -> bool:
    return form[0].isalnum() and form not in NEVER_A_SENSE
