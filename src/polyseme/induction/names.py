"""The induction methods' names, for commands that must start without loading them."""

from typing import Literal, get_args

MethodName = Literal["contextual", "lda", "hdp"]
METHODS: tuple[MethodName, ...] = get_args(MethodName)
