"""Labelled sentences, made by filling in the frames of ``figure_frames.txt``."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from polyseme.corpora.figures import Use

_FRAMES = Path(__file__).with_suffix(".txt")
_CHOICE = re.compile(r"\[(.*?)\]")
_GAP = re.compile(r"_s?")
_BEFORE_VOWEL = re.compile(r"\ba(?= [aeio])")
_PEOPLE = (
    "he", "she", "my uncle", "the woman", "a man", "Anna", "Joseph", "our neighbour", "the boy",
    "her friend", "the student", "a visitor", "the old lady", "someone", "his wife", "the manager",
)  # fmt: skip
_AS_OBJECT = {"I": "me", "we": "us", "he": "him", "she": "her"}
_FEWEST_A_FRAME = 6
_USES_OF_A_CHOICE = 2


def written_uses() -> Iterator[Use]:
    """The same uses on every call. Each one's group is its word."""
    draw = random.Random(0)
    pattern, words = "", [""]
    for line in _FRAMES.read_text(encoding="utf-8").splitlines():
        sign, _, frame = line.partition(" ")
        if sign == "=":
            pattern, _, listed = frame.partition(": ")
            words = listed.split(", ")
        elif sign in ("+", "-"):
            parts = [part.split("|") for part in _CHOICE.split(frame)]
            parts = [draw.sample(choices, len(choices)) for choices in parts]
            for turn in range(max(_FEWEST_A_FRAME, _USES_OF_A_CHOICE * max(map(len, parts)))):
                chosen = "".join(choices[turn % len(choices)] for choices in parts)
                yield _filled(
                    chosen, draw.choice(words), pattern if sign == "+" else "literal", draw
                )


def _filled(frame: str, word: str, label: str, draw: random.Random) -> Use:
    person = draw.choice(_PEOPLE)
    frame = frame.replace(
        "WHO", person if frame.startswith("WHO") else _AS_OBJECT.get(person, person)
    )
    before, after = _GAP.split(" ".join(frame.split()).replace(" ,", ","))
    form = _plural(word) if "_s" in frame else _AS_OBJECT.get(word, word) if before else word
    opening = _BEFORE_VOWEL.sub("an", before + form)
    text = opening + after
    if draw.random() < 0.7:  # Neither style of writing should be a clue.
        text = f"{text[0].upper()}{text[1:]}."
    return Use(text, len(opening) - len(form), len(opening), label, word)


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")
