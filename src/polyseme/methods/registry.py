"""Finding a method by its name and options, or in the folder where it was saved."""

import json
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from polyseme.errors import InputError, NotFoundError, ResourceError
from polyseme.methods.base import Method

METHODS = {
    "neural": "neural.Neural",
    "first-sense": "baselines.FirstSense",
    "random": "baselines.Random",
    "lesk": "lesk.Lesk",
    "extended-lesk": "extended_lesk.ExtendedLesk",
    "walker": "walker.Walker",
    "conceptual-density": "density.ConceptualDensity",
    "sense-graph": "sense_graph.SenseGraph",
    "pagerank": "pagerank.PageRank",
    "selectional": "selectional.Selectional",
    "context-cosine": "context_cosine.ContextCosine",
    "compact": "compact.Compact",
    "signature": "signature.Signature",
    "naive-bayes": "supervised.naive_bayes.NaiveBayes",
    "decision-list": "supervised.decision_list.DecisionList",
    "knn": "supervised.knn.NearestNeighbours",
    "svm": "supervised.svm.SupportVectors",
    "bootstrap": "supervised.bootstrap.Bootstrap",
    "supersense": "supersense.Supersense",
    "vote": "vote.Vote",
}
"""Each method's module and class. A module is imported only when its method is used."""

SAVED = "method.json"
"""A saved method's folder has this file, whose "method" names the class that can `load` it."""

_SWITCH = {"yes": True, "true": True, "no": False, "false": False}


def method_class(name: str) -> type[Method]:
    if name not in METHODS:
        raise NotFoundError(f"there is no method {name!r}; use one of {', '.join(METHODS)}")
    module, _, attribute = METHODS[name].rpartition(".")
    found: type[Method] = getattr(import_module(f"polyseme.methods.{module}"), attribute)
    return found


def find_method(method: str | Path | Method) -> Method:
    """A method from a saved one's folder, or from ``name,option=value,option=one+two``."""
    if isinstance(method, Method):
        return method
    if not isinstance(method, str | Path):
        raise InputError(f"a method is a name, a folder or a Method, not {type(method).__name__}")
    name, *settings = str(method).split(",")
    if (isinstance(method, Path) or name not in METHODS) and Path(method).is_dir():
        return _load(Path(method))
    chosen = method_class(name)
    options = [field.name for field in fields(chosen) if field.init and field.repr]
    values = {}
    for setting in settings:
        written, equals, value = (part.strip() for part in setting.partition("="))
        option = written.replace("-", "_")
        if option not in options or not equals:
            known = f"write option=value, with {', '.join(options)}" if options else "it has none"
            raise InputError(f"{setting!r} is no option of {name}; {known}")
        try:
            values[option] = _convert(value, get_type_hints(chosen)[option])
        except ValueError as error:
            raise InputError(f"{name}'s {written} cannot be {value!r}: {error}") from error
    return chosen(**values)


def _convert(text: str, kind: Any) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _convert(text, next(one for one in arguments if one is not NoneType))
    if origin is Literal or kind is bool:
        choices = _SWITCH if kind is bool else {choice: choice for choice in arguments}
        if text.lower() not in choices:
            raise ValueError(f"use one of {', '.join(choices)}")
        return choices[text.lower()]
    if origin is not None:
        return tuple(_convert(part, arguments[0]) for part in text.split("+") if part)
    try:
        return kind(text)
    except ValueError:
        raise ValueError("use a whole number" if kind is int else "use a number") from None


def _load(folder: Path) -> Method:
    try:
        saved: Any = method_class(json.loads((folder / SAVED).read_bytes())["method"])
        load = saved.load
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise ResourceError(f"{folder} holds no saved method: {error}") from error
    loaded: Method = load(folder)
    return loaded
