"""What code that handles any method needs to know about the one it has."""

from dataclasses import fields
from inspect import signature
from pathlib import Path

from polyseme.methods.base import Method


def learns_from_examples(method: Method) -> bool:
    """Whether it has ``fit(examples, model)``. Some methods fit on unlabelled passages instead."""
    fit = getattr(method, "fit", None)
    return fit is not None and "examples" in signature(fit).parameters


def describe(method: str | Path | Method) -> str:
    """A name or folder as it was given, and a `Method` as it would be typed."""
    if not isinstance(method, Method):
        return str(method)
    changed = (
        f"{field.name.replace('_', '-')}={_typed(getattr(method, field.name))}"
        for field in fields(method)
        if field.init and field.repr and getattr(method, field.name) != field.default
    )
    return ",".join([getattr(method, "name", type(method).__name__), *changed])


def _typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple | list):
        return "+".join(_typed(part).replace(",", ":") for part in value)
    return describe(value) if isinstance(value, Method) else str(value)
