"""Splits a WordNet gloss into its definition and its examples."""

import re

# A quotation after punctuation opens the examples. One inside brackets or inside a clause
# (as in "carrot and stick") belongs to the definition.
_FIRST_EXAMPLE = re.compile(r'(?:[;:,.)]|(?P<lead>[;,]? (?:e\.g\.|for example|as in)[,:]?))\s*"')
# A closing quote is never followed by a letter, and a few examples lack theirs.
_EXAMPLE = re.compile(r'"(.+?)(?:"(?![A-Za-z])|;\s*(?="[A-Za-z])|$)')


def split_gloss(gloss: str) -> tuple[str, tuple[str, ...]]:
    """The definition and the examples. Authors of quotations belong to neither."""
    cut, start = _find_examples(gloss)
    definition = gloss[:cut].strip(" ;:,")
    if definition.count('"') == 1:
        definition = definition.replace('"', "")
    examples = (example.strip(" ;") for example in _EXAMPLE.findall(gloss, start))
    return definition, tuple(example for example in examples if example)


def _find_examples(gloss: str) -> tuple[int, int]:
    """Where the definition ends, and where the first example opens."""
    for match in _FIRST_EXAMPLE.finditer(gloss):
        cut = match.start() + (match[0][0] == ")")
        before = gloss[:cut]
        enclosed = before.count("(") > before.count(")") and ")" in gloss[match.end() :]
        in_clause = match["lead"] == " as in"
        if not (enclosed or in_clause or before.count('"') % 2):
            return cut, match.end() - 1
    return len(gloss), len(gloss)
