"""What `lookup --conceptnet` finds, as an object ready for JSON."""

from collections.abc import Iterable, Sequence
from typing import Any

from polyseme.corpora.conceptnet import Assertion, term_of
from polyseme.knowledge.conceptnet import ConceptNet


def assertions_by_relation(
    net: ConceptNet,
    terms: Iterable[str],
    language: str = "en",
    pos: str | None = None,
    relations: Sequence[str] | None = None,
) -> dict[str, dict[str, list[dict[str, Any]]]]:
    """For each term that has any, its assertions by relation, strongest first.

    `pos` leaves out those that state another part of speech for the term.
    """
    wanted = {name.removeprefix("/r/").replace("_", "").casefold() for name in relations or ()}
    found: dict[str, dict[str, list[dict[str, Any]]]] = {}
    for term in dict.fromkeys(term_of(term, language) for term in terms):
        for each in net.assertions(term, language=language):
            if (not wanted or each.relation.casefold() in wanted) and _fits(each, term, pos):
                found.setdefault(term, {}).setdefault(each.relation, []).append(each._asdict())
    return found


def _fits(assertion: Assertion, term: str, pos: str | None) -> bool:
    sense = assertion.start_sense if assertion.start == term else assertion.end_sense
    return pos is None or sense[:1] in ("", pos)
