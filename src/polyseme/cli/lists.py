"""Long lists, as commands show them."""


def shortened(names: list[str], limit: int | None) -> str:
    """The distinct names, up to `limit`, and how many that leaves out."""
    names = list(dict.fromkeys(names))
    shown = names[:limit]
    return ", ".join(shown) + (f" and {len(names) - len(shown)} more" if shown != names else "")
