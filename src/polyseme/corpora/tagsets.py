"""From the part-of-speech tags of annotated files to WordNet's."""

from polyseme.text.passage import NO_SENSE

UNIVERSAL_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}

_WORDNET_TAGS = {tag: pos for pos, tag in UNIVERSAL_TAGS.items()} | {"PROPN": "n"}


def wordnet_pos(universal_tag: str | None) -> str | None:
    """Return ``n v a r``, `NO_SENSE` for any other tag, or None where there is no tag."""
    if not universal_tag or universal_tag == "_":
        return None
    return _WORDNET_TAGS.get(universal_tag.upper(), NO_SENSE)
