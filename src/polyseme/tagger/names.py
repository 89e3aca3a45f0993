"""Names: runs of tokens that the model reads as a person, a group or a location."""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from polyseme.encoder.scoring import NAME_KINDS
from polyseme.text.windows import Window


def name_runs(
    window: Window, tokens: Iterable[int], odds: NDArray[np.float64]
) -> Iterator[tuple[int, int, str]]:
    """The first and last token of each run among `tokens`, and its likeliest kind."""
    runs: list[list[int]] = []
    for token in tokens:
        form = window.forms[token]
        if token < window.lead or form in ",;:" or form.isspace() or "@" in form or "/" in form:
            continue
        if runs and runs[-1][-1] == token - 1:
            runs[-1].append(token)
        else:
            runs.append([token])
    for run in runs:
        if words := [token for token in run if window.forms[token][0].isalnum()]:
            yield words[0], words[-1], NAME_KINDS[odds[words].prod(0).argmax()]
