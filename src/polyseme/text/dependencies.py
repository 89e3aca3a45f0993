"""From spaCy's English labels, or any version of Universal Dependencies, to one scheme."""

from collections.abc import Iterable

from polyseme.text.parse import Node

_RENAMED = {
    "acomp": "xcomp",
    "agent": "obl",
    "attr": "xcomp",
    "auxpass": "aux:pass",
    "csubjpass": "csubj",
    "dative": "iobj",
    "dobj": "obj",
    "intj": "discourse",
    "meta": "dep",
    "neg": "advmod",
    "nmod:agent": "obl:agent",
    "npadvmod": "obl",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "pcomp": "advcl",
    "pobj": "obl",
    "poss": "nmod:poss",
    "preconj": "cc",
    "predet": "det",
    "prep": "obl",
    "prt": "compound:prt",
    "quantmod": "advmod",
    "relcl": "acl:relcl",
}
_KEPT_SUBTYPES = frozenset(_RENAMED.values())
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")


def normalised(sentence: Iterable[Node], offset: int = 0) -> list[Node]:
    """Content words as heads, with UD's labels. `offset` is added to each head's place."""
    nodes = list(sentence)
    promoted: dict[int, int] = {}
    for at, node in enumerate(nodes):
        if node.head is None or node.head in promoted:
            continue
        if node.relation in ("pobj", "pcomp") or _is_predicate(node, nodes[node.head]):
            promoted[node.head] = at
    for function_word, content_word in promoted.items():
        _swap(nodes, function_word, content_word)
    for at, node in enumerate(nodes):
        head = node.head
        if head is not None and promoted.get(head, at) != at:
            head = promoted[head]
        if head is not None and head < at and node.relation == nodes[head].relation == "conj":
            first = nodes[head].head  # spaCy chains conjuncts, and UD hangs all from the first.
            head = None if first is None else first - offset
        relation = "mark" if (node.relation, node.tag) == ("aux", "PART") else _label(node.relation)
        nodes[at] = Node(*node[:5], None if head is None else head + offset, relation)
    return nodes


def _is_predicate(node: Node, head: Node) -> bool:
    return node.relation in ("attr", "acomp") and head.lemma == "be"


def _swap(nodes: list[Node], function_word: int, content_word: int) -> None:
    """Put a preposition or copula below the word that it introduces."""
    upper, lower = nodes[function_word], nodes[content_word]
    relation = upper.relation
    if relation == "agent":
        relation = "obl:agent"
    elif relation in ("prep", "dative") and upper.head is not None:
        of_noun = nodes[upper.head].tag in _NOMINAL
        relation = (("obl", "nmod"), ("advcl", "acl"))[lower.relation == "pcomp"][of_noun]
    below = {"pobj": "case", "pcomp": "mark"}.get(lower.relation, "cop")
    nodes[content_word] = lower._replace(head=upper.head, relation=relation)
    nodes[function_word] = upper._replace(head=content_word, relation=below)


def _label(relation: str) -> str:
    relation = _RENAMED.get(relation, relation)
    return relation if relation in _KEPT_SUBTYPES else relation.partition(":")[0]
