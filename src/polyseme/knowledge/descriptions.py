"""What `lookup` and `similarity` find, as objects ready for JSON."""

from collections.abc import Sequence
from typing import Any

from polyseme.lexicon import MEASURES, Lexicon, Sense, Synset, best_match
from polyseme.lexicon.schema_types import schema_type

Json = dict[str, Any]


def describe_query(
    lexicon: Lexicon,
    query: str,
    pos: str | None = None,
    relations: Sequence[str] | None = None,
    depth: int = 1,
) -> Json:
    """The senses of a word, sense key or synset id, with relations followed for `depth` steps."""
    senses = lexicon.find(query, pos)
    return {
        "query": query,
        "lexicon": lexicon.name,
        "senses": [_describe(sense, relations, depth) for sense in senses],
        "namesakes": [_describe(sense, None, 0) for sense in _namesakes(lexicon, query, senses)],
    }


def describe_match(
    lexicon: Lexicon,
    first: str,
    second: str,
    measures: Sequence[str] | None = None,
    pos: str | None = None,
    explain: bool = False,
) -> Json:
    """Each measure's score for two terms, and if `explain`, their senses' features."""
    results = []
    for name in dict.fromkeys(measures or MEASURES):
        score, *synsets = best_match(first, second, name, pos=pos, lexicon=lexicon)
        results.append({"measure": name, "score": score, "synsets": [each.id for each in synsets]})
    report = {"a": first, "b": second, "lexicon": lexicon.name, "results": results}
    return report | {"explanation": _explain(lexicon, first, second, pos)} if explain else report


def _explain(lexicon: Lexicon, first: str, second: str, pos: str | None) -> Json:
    from polyseme.knowledge.conceptnet import conceptnet_if_loaded
    from polyseme.knowledge.features import Feature, contrast, likeliest_pair

    def listed(features: list[Feature]) -> list[Json]:
        return [
            {
                "relation": relation,
                "value": value,
                "synset": synset.id if synset else None,
                "source": "wordnet" if synset else "conceptnet",
            }
            for relation, value, synset in features
        ]

    loaded = conceptnet_if_loaded()
    net = loaded if loaded and lexicon.language in loaded.languages else None
    found = contrast(*likeliest_pair(lexicon, first, second, pos), net)
    return {
        "a": _describe_synset(found.first),
        "b": _describe_synset(found.second),
        "conceptnet": net is not None,
        "shared": listed(found.shared),
        "only_a": listed(found.only_first),
        "only_b": listed(found.only_second),
    }


def _namesakes(lexicon: Lexicon, query: str, senses: list[Sense]) -> list[Sense]:
    """The kinds of thing that a name may be short for, as "Labrador" is for the retriever."""
    name = lexicon.spelling(senses[0].lemma)
    is_name = all(sense.instance_hypernyms for sense in senses)
    # A sense key or a synset id already says what is meant.
    if not (is_name and lexicon.senses(query) and lexicon.starts_phrase(name)):
        return []
    opening, owners = f"{senses[0].form}_", lexicon.arrays.member_sense.tolist()
    longer = (
        Sense(lexicon, sense)
        for member, sense in enumerate(owners)
        if lexicon.member_forms[member].startswith(opening)
    )
    return [sense for sense in dict.fromkeys(longer) if sense.pos == "n" and sense.hypernyms]


def _describe(sense: Sense, relations: Sequence[str] | None, depth: int) -> Json:
    related = {}
    for name in relations or sense.synset.relations:
        # Starting from the sense leaves out the antonyms and derivations of its synonyms.
        synsets = list(dict.fromkeys(other.synset for other in sense.related(name)))
        synsets += [wordless for wordless in sense.synset.related(name) if not wordless.lemmas]
        if synsets and depth:
            related[name] = _follow(synsets, name, depth, {sense.synset})
    return {
        "key": sense.key,
        "lemma": sense.lemma,
        "pos": sense.pos,
        "rank": sense.rank,
        "count": sense.count,
        "synset": sense.synset.id,
        "supersense": sense.supersense,
        "definition": sense.definition,
        "examples": sense.examples,
        "synonyms": sense.synonyms,
        "frames": sense.frames,
        "kinds": [_describe_synset(kind) for kind in _kinds(sense.synset)],
        "type": schema_type(sense),
        "scale": _describe_scale(sense),
        "relations": related,
    }


def _kinds(synset: Synset) -> list[Synset]:
    """Its hypernyms at any distance, each before its own."""
    depths = synset.lexicon.arrays.depth
    return sorted(synset.closure("broader"), key=lambda kind: depths[kind.index], reverse=True)


def _describe_synset(synset: Synset) -> Json:
    return {
        "synset": synset.id,
        "name": synset.name,
        "lemmas": synset.lemmas,
        "definition": synset.definition,
    }


def _describe_scale(sense: Sense) -> Json | None:
    if (scale := sense.scale) is None:
        return None
    return {
        "attributes": [_describe_synset(noun) for noun in scale.attributes],
        "grades": [_describe_synset(grade.head) for grade in scale.grades],
    }


def _follow(synsets: list[Synset], name: str, depth: int, seen: set[Synset]) -> list[Json]:
    """A tree of one relation. Each synset appears once, since some relations have cycles."""
    seen.update(synsets)
    nodes = [_describe_synset(synset) for synset in synsets]
    if depth > 1:
        for synset, node in zip(synsets, nodes, strict=True):
            further = [other for other in synset.related(name) if other not in seen]
            node["next"] = _follow(further, name, depth - 1, seen)
    return nodes
