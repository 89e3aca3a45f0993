"""Running text from the tokens of a corpus."""

import re
from collections.abc import Iterable

_TREEBANK_FORMS = {
    "``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]",
    "-LCB-": "{", "-RCB-": "}",
}  # fmt: skip
_CLINGS_LEFT = re.compile(r"[.,;:!?%)\]}]+|''|-R[RSC]B-|n['’]t|['’](?:s|d|m|ll|re|ve)", re.I)
_CLINGS_RIGHT = re.compile(r"[(\[{$]|``|-L[RSC]B-")


def detokenise(tokens: Iterable[str]) -> tuple[str, list[tuple[int, int]]]:
    """Join tokens as a person would type them, and return the text with each token's span."""
    chunks: list[str] = []
    spans: list[tuple[int, int]] = []
    length = 0
    needs_space = False
    for token in tokens:
        if token and needs_space and not _CLINGS_LEFT.fullmatch(token):
            chunks.append(" ")
            length += 1
        form = _TREEBANK_FORMS.get(token, token)
        chunks.append(form)
        spans.append((length, length + len(form)))
        length += len(form)
        if token:
            needs_space = not _CLINGS_RIGHT.fullmatch(token)
    return "".join(chunks), spans
