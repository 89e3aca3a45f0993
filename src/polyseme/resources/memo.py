"""A bounded in-memory cache for the tagger's hot paths."""

from collections.abc import Callable
from typing import TypeVar

Value = TypeVar("Value")
_LONGEST_KEY = 64


class Memo(dict[str, Value]):
    """A function of a short string, whose hits cost one dictionary look-up."""

    def __init__(self, compute: Callable[[str], Value], capacity: int = 50_000) -> None:
        super().__init__()
        self._compute = compute
        self._capacity = capacity

    def __missing__(self, key: str) -> Value:
        value = self._compute(key)
        if len(key) <= _LONGEST_KEY:
            if len(self) >= self._capacity:
                self.clear()
            self[key] = value
        return value
