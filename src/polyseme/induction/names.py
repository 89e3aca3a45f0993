"""The induction methods' names and defaults, for commands that must start without loading them."""

from typing import Literal, get_args

MethodName = Literal["contextual", "lda", "hdp"]
METHODS: tuple[MethodName, ...] = get_args(MethodName)

MOST_SENSES = 100
LDA_SENSES = 8
DISTANCE = 0.33
MIN_SHARE = 0.02
