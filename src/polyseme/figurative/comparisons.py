"""What similes and nouns' metaphors have in common: a vehicle, a tenor and their domains."""

from typing import Any

from polyseme.figurative.clashes import is_common_noun, literal_class, literal_sense
from polyseme.figurative.classes import HUMAN, Class
from polyseme.figurative.domains import domains_in
from polyseme.figurative.grounds import quality_of
from polyseme.figurative.scene import Scene
from polyseme.knowledge.conceptnet import ConceptNet


def compared(scene: Scene, tenor: int, vehicle: int, net: ConceptNet | None) -> dict[str, Any]:
    """The fields of a figure that likens one unit to another. The tenor may be -1."""
    domains, image = domains_in(scene.lexicon), literal_sense(scene, vehicle)
    source = domains.source(image) or domains.broad(image)
    return {
        "vehicle": scene.written(vehicle),
        "tenor": scene.written(tenor) if tenor >= 0 else None,
        "ground": quality_of(image, scene.classes[tenor] in HUMAN, net),
        "source": source,
        "target": domain_of(scene, tenor),
        "schema": domains.schema(source),
    }


def domain_of(scene: Scene, tenor: int) -> str | None:
    """The target domain of a noun, name or pronoun."""
    if is_common_noun(scene, tenor):
        domains, sense = domains_in(scene.lexicon), scene.sense(tenor)
        return domains.target(sense) or domains.broad(sense)
    kind = Class(scene.classes[tenor])
    return None if kind == Class.NONE else kind.name.lower()


def contrast(scene: Scene, tenor: int, vehicle: int) -> str:
    """Such as '"she" is a person, and "lion" an animal'."""
    image = f'"{scene.written(vehicle)}"'
    kind = literal_class(scene, vehicle).described
    if scene.classes[tenor] == Class.NONE:
        return f"{image} is {kind}"
    described = Class(scene.classes[tenor]).described
    return f'"{scene.written(tenor)}" is {described}, and {image} {kind}'
