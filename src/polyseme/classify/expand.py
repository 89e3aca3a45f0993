"""Widening a search query with the synonyms of the senses that it means."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from polyseme.errors import InputError
from polyseme.lexicon import Sense
from polyseme.tagger import Tagger
from polyseme.tagger.targets import Text
from polyseme.text.document import Document, Word

MIN_SHARE = 0.1
"""Below this a synonym, such as "machine" for "car", brings mostly results about other things."""

# Their synonyms ("equal", "hold", "execute") would only mislead a search.
_LIGHT_VERBS = frozenset(["be", "have", "do"])
_SPECIAL = re.compile(r'[+\-&|!(){}\[\]^"~*?:\\/=]')
_OPERATORS = frozenset(["AND", "OR", "NOT", "TO"])
# Elasticsearch has no escape for < and >, and some parsers take ' for a quotation mark.
_NEEDS_QUOTES = re.compile(r"^$|[ <>']")
_POSSESSIVE = re.compile(r"^['’]s\b")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ALPHANUMERIC = re.compile(r"[^\W_]")


class Term(NamedTuple):
    """A word of the query, and what else its sense is called."""

    word: Word
    synonyms: tuple[str, ...]
    """The commonest in this sense come first."""


@dataclass(frozen=True)
class Expansion:
    document: Document
    terms: tuple[Term, ...]

    @property
    def words(self) -> list[str]:
        """The query's words, each followed by its synonyms, without repeats."""
        return list(dict.fromkeys(word for choices in self._choices() for word in choices))

    @property
    def lucene(self) -> str:
        """The query in Lucene's syntax. None of the user's words or signs acts as an operator."""
        clauses = ([*map(lucene_literal, choices)] for choices in self._choices())
        return " ".join(f"({' OR '.join(each)})" if each[1:] else each[0] for each in clauses)

    def _choices(self) -> Iterator[list[str]]:
        """Each part of the query in turn, with what may stand in its place."""
        text, reached = self.document.text, 0
        for word, synonyms in self.terms:
            if synonyms:
                yield from _plain_words(text[reached : word.start])
                yield [word.text, *synonyms]
                reached = word.end
        yield from _plain_words(text[reached:])


def expand_query(
    query: Text,
    *,
    max_synonyms: int | None = None,
    min_share: float = MIN_SHARE,
    tagger: Tagger | None = None,
) -> Expansion:
    """Find the synonyms of each word's sense.

    Args:
        max_synonyms: The most that one word gets.
        min_share: A synonym must have this sense in at least this share of its own uses.
        tagger: One with `min_confidence` leaves doubtful words alone.
    """
    (found,) = expand_queries(
        [query], max_synonyms=max_synonyms, min_share=min_share, tagger=tagger
    )
    return found


def expand_queries(
    queries: Iterable[Text],
    *,
    max_synonyms: int | None = None,
    min_share: float = MIN_SHARE,
    tagger: Tagger | None = None,
) -> Iterator[Expansion]:
    """`expand_query` for many, lazily and in order."""
    if max_synonyms is not None and (not isinstance(max_synonyms, int) or max_synonyms < 0):
        raise InputError(f"max_synonyms must be a whole number from 0, not {max_synonyms!r}")
    if not isinstance(min_share, int | float) or not 0 <= min_share <= 1:
        raise InputError(f"min_share must be from 0 to 1, not {min_share!r}")

    def expansion(document: Document) -> Expansion:
        words = (word for word in document.words if _is_worth_expanding(word))
        terms = (Term(word, _synonyms(word, min_share)[:max_synonyms]) for word in words)
        return Expansion(document, tuple(terms))

    return map(expansion, (tagger or Tagger()).pipe(queries))


def lucene_literal(text: str) -> str:
    """A word or phrase that Lucene, Solr and Elasticsearch will search for just as it is."""
    escaped = _SPECIAL.sub(r"\\\g<0>", " ".join(_CONTROL.sub(" ", text).split()))
    return f'"{escaped}"' if escaped in _OPERATORS or _NEEDS_QUOTES.search(escaped) else escaped


def _plain_words(text: str) -> list[list[str]]:
    """Signs that stand alone are dropped, since a term with no letters matches nothing."""
    pieces = _CONTROL.sub(" ", _POSSESSIVE.sub("", text)).split()
    return [[piece] for piece in pieces if _ALPHANUMERIC.search(piece)]


def _is_worth_expanding(word: Word) -> bool:
    is_light = word.pos == "v" and word.lemma in _LIGHT_VERBS
    return len(word.text) > 1 and not is_light and word.text not in _OPERATORS


def _synonyms(word: Word, min_share: float) -> tuple[str, ...]:
    if not isinstance(word.sense, Sense):
        return ()
    shares = {other: _share(other) for other in word.sense.synset.senses if other != word.sense}
    usual = [other for other, share in shares.items() if share >= min_share]
    usual.sort(key=lambda other: (other.count, shares[other]), reverse=True)
    forms = (other.form.replace("_", " ") for other in usual)
    return tuple(form for form in forms if form.lower() != word.text.lower())


def _share(sense: Sense) -> float:
    """About how many of its word's uses, in any part of speech, have this sense."""
    rivals = [rival for rival in sense.lexicon.senses(sense.lemma) if rival.lemma == sense.lemma]
    return (sense.count + 1) / sum(rival.count + 1 for rival in rivals or [sense])
