"""From the part-of-speech tags of annotated files to WordNet's."""

from polyseme.text.passage import NO_SENSE

UNIVERSAL_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}

_OTHER_TAGS = {
    "n": "PROPN N NN NNS NNP NNPS",
    "v": "V VB VBD VBG VBN VBP VBZ",
    "a": "A S J JJ JJR JJS",
    "r": "R RB RBR RBS",
    NO_SENSE: "ADP AUX CCONJ CONJ DET INTJ NUM PART PRON PRT PUNCT SCONJ SYM X .",
}
_WORDNET_TAGS = {tag: pos for pos, tag in UNIVERSAL_TAGS.items()} | {
    tag: pos for pos, tags in _OTHER_TAGS.items() for tag in tags.split()
}


def wordnet_pos(tag: str | None) -> str | None:
    """Return ``n v a r`` or `NO_SENSE`, or None for a missing or unknown tag."""
    return _WORDNET_TAGS.get((tag or "").upper())
