"""The names of relations, and the codes that they are stored under."""

from collections.abc import Iterable

from polyseme.errors import NotFoundError

# A relation's code is its position, so a change here needs a new format version. An inventory's
# own relations are kinds of these.
RELATIONS = (
    "hypernym",
    "instance_hypernym",
    "hyponym",
    "troponym",
    "instance_hyponym",
    "part_meronym",
    "member_meronym",
    "substance_meronym",
    "part_holonym",
    "member_holonym",
    "substance_holonym",
    "antonym",
    "entailment",
    "cause",
    "similar_to",
    "also_see",
    "verb_group",
    "attribute",
    "derivation",
    "pertainym",
    "participle",
    "topic_domain",
    "region_domain",
    "usage_domain",
    "topic_member",
    "region_member",
    "usage_member",
    "other",
)

# Names for a run of neighbours above, by its first and last member.
_GROUPS = {
    "broader": ("hypernym", "instance_hypernym"),
    "hyponym": ("hyponym", "troponym"),
    "narrower": ("hyponym", "instance_hyponym"),
    "meronym": ("part_meronym", "substance_meronym"),
    "holonym": ("part_holonym", "substance_holonym"),
    "domain": ("topic_domain", "usage_domain"),
}

_CODES = {
    name: range(RELATIONS.index(first), RELATIONS.index(last) + 1)
    for name, (first, last) in ({name: (name, name) for name in RELATIONS} | _GROUPS).items()
}


INVERSES = {
    "hypernym": "hyponym",
    "instance_hypernym": "instance_hyponym",
    **{f"{part}_meronym": f"{part}_holonym" for part in ("part", "member", "substance")},
}
INVERSES |= {inverse: name for name, inverse in INVERSES.items()} | {"troponym": "hypernym"}


def relation_codes(name: str, own: Iterable[str] = ()) -> range:
    """The stored codes that a relation, or a group of relations, covers."""
    try:
        return _CODES[name]
    except KeyError:
        known = ", ".join([*_CODES, *own])
        raise NotFoundError(f"no relation is called {name!r}; choose from {known}") from None
