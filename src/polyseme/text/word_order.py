"""Subjects and objects from English word order, for when there is no parser.

A verb's object heads the noun phrase straight after it. Its subject heads the one before it, past
any auxiliaries, adverbs and prepositional phrases. After "be" or before "by", a participle is
passive. Other tokens stay unattached.
"""

import re
from collections.abc import Iterable

from polyseme.text.parse import Node, Parse

# Each token becomes one letter, so that the rules can be regular expressions.
_CLOSED_CLASSES = {
    "b": "be am is are was were been being 're 'm isn't aren't wasn't weren't",
    "h": "have has had having 've hasn't haven't hadn't do does did don't doesn't didn't",
    "m": "will would shall should can could may might must 'll 'd ca wo won't can't cannot"
    " wouldn't couldn't shouldn't",
    "d": "a an the this these those my your his its our their some any no every each all both"
    " another such",
    "s": "i he she we they",
    "o": "me him us them myself yourself himself herself itself ourselves themselves",
    "i": "it you someone anyone everyone nobody something anything everything nothing",
    "e": "her",
    "w": "who which",
    "k": "that",
    "p": "of in on at for from with into onto upon about over under between among through during"
    " against without within across near toward towards",
    "y": "by",
    "t": "to",
    "c": "and or",
    "g": "'s '",
    "R": "not n't",
    ",": ",",
    "-": "-",
}
_LETTER_OF_WORD = {
    word: letter for letter, words in _CLOSED_CLASSES.items() for word in words.split()
}
_LETTER_OF_TAG = {"NOUN": "N", "PROPN": "N", "VERB": "V", "ADJ": "A", "ADV": "R", "NUM": "A"}
_TAG_OF_LETTER = {"d": "DET", "c": "CCONJ", "t": "PART", "g": "PART"} | {
    letter: tag
    for letters, tag in (("bhm", "AUX"), ("soiewk", "PRON"), ("py", "ADP"))
    for letter in letters
}

NOUN_PHRASE = r"[de]{0,2}(?:R?A[,c]?|N|[NA]?-[NAV]?|(?<=N)g){0,8}N"
_VERB = re.compile(r"V|h(?![Rsi]{0,3}[bV])(?=R?[deANoi])")
_AUXILIARIES = re.compile(r"[bhmgR]{0,6}$")
_OBJECT = re.compile(rf"R?(?:[oi]?(?P<noun>{NOUN_PHRASE})|[oie])(?![bhm])")
_CONJUNCT = re.compile(rf",?c{NOUN_PHRASE}(?![bhmV])")
_AGENT = re.compile(rf"R?(?P<by>y)(?:{NOUN_PHRASE}|[oie])")
_SUBJECT = re.compile(
    rf"(?P<head>[Nsi])(?:[py]{NOUN_PHRASE}){{0,2}}(?P<relative>,?w|k)?(?P<infinitive>t)?$"
)
_FARTHEST = 16


def word_order_parse(tokens: Iterable[Node], letters: str | None = None) -> Parse:
    """Attach subjects and objects. Open-class tokens need a tag, and the rest get one.

    `letters` has one for each token, from a caller that knows better than `letter_of`.
    """
    nodes = list(tokens)
    letters = letters or "".join(map(letter_of, nodes))
    for at, letter in enumerate(letters):
        if letter in _TAG_OF_LETTER:
            nodes[at] = Node(*nodes[at][:4], _TAG_OF_LETTER[letter], *nodes[at][5:])
    previous = None
    for verb in (found.start() for found in _VERB.finditer(letters)):
        nodes[verb] = nodes[verb]._replace(tag="VERB")
        if letters[verb - 1 : verb + 2] in ("dVN", "AVN", "-VN"):
            _attach(nodes, verb, verb + 1, "amod")
        else:
            _attach_clause(nodes, letters, verb, previous)
            previous = verb
    return Parse(nodes)


def letter_of(node: Node) -> str:
    """The token's class: a capital for an open one, and "." if it is in none."""
    letter = _LETTER_OF_WORD.get(node.text.lower().replace("’", "'"))
    if letter in (None, "m") and node.tag in _LETTER_OF_TAG:
        return _LETTER_OF_TAG[node.tag]
    if not letter and node.text.lower().endswith(("n't", "n’t")):
        return "m"
    return letter or "."


def _attach_clause(nodes: list[Node], letters: str, verb: int, previous: int | None) -> None:
    auxiliaries = _AUXILIARIES.search(letters, max(0, verb - _FARTHEST), verb)
    opening = auxiliaries.start() if auxiliaries else verb
    is_gerund = nodes[verb].text.lower().endswith("ing") and nodes[verb].text != nodes[verb].lemma
    passive = not is_gerund and "b" in letters[opening:verb]
    if passive:
        _attach(nodes, letters.rindex("b", opening, verb), verb, "aux:pass")
    if not is_gerund and (agent := _AGENT.match(letters, verb + 1)):
        _attach(nodes, agent.end() - 1, verb, "obl:agent")
        _attach(nodes, agent.start("by"), agent.end() - 1, "case")
    elif not passive and (found := _OBJECT.match(letters, verb + 1)):
        _attach(nodes, found.end() - 1, verb, "obj")
        if found["noun"] and (conjunct := _CONJUNCT.match(letters, found.end())):
            _attach(nodes, conjunct.end() - 1, found.end() - 1, "conj")

    subject = _SUBJECT.search(letters, max(0, opening - _FARTHEST), opening)
    if subject and subject["relative"]:
        _attach(nodes, subject.end("relative") - 1, verb, "nsubj")
        _attach(nodes, verb, subject.start("relative") - 1, "acl:relcl")
    elif subject and not subject["infinitive"]:
        if letters[opening:verb].strip("R") or not (is_gerund or _is_reduced(nodes, letters, verb)):
            _attach(nodes, subject.start("head"), verb, "nsubj:pass" if passive else "nsubj")
        else:
            _attach(nodes, verb, opening - 1, "acl")
    elif previous is not None and letters[previous + 1 : opening] == "t":
        _attach(nodes, verb, previous, "xcomp")
    elif previous is not None and re.fullmatch("[^.Vsk]*c", letters[previous + 1 : opening]):
        _attach(nodes, verb, previous, "conj")


def _is_reduced(nodes: list[Node], letters: str, verb: int) -> bool:
    """Whether it reads like the verb in "a house built by hand"."""
    return letters[verb - 1 : verb + 2] == "NVy" and nodes[verb].text != nodes[verb].lemma


def _attach(nodes: list[Node], dependent: int, head: int, relation: str) -> None:
    nodes[dependent] = Node(*nodes[dependent][:5], head, relation)
