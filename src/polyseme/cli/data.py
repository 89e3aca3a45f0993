"""``polyseme data``"""

import sys
from typing import Annotated

import typer

from polyseme.cli.conceptnet import load_conceptnet
from polyseme.cli.output import write_results
from polyseme.resources.catalog import Resource, find_resource, resources, stored_at

data = typer.Typer(help="List and download corpora and test sets.")


@data.command("list")
def list_resources() -> None:
    """Show each corpus, its licence, and whether it is on this machine."""
    write_results(["\n".join(map(_description, resources()))])


@data.command("fetch")
def fetch_resources(
    names: Annotated[list[str], typer.Argument(help="Names from `polyseme data list`.")],
) -> None:
    """Download corpora into the cache, check them, and print their paths."""
    from polyseme.resources.fetch import fetch

    for resource in [find_resource(name) for name in names]:
        paths = fetch(resource, progress_bar=sys.stderr.isatty())
        write_results(f"{path}\n" for path in paths)


data.command("load-conceptnet")(load_conceptnet)


def _description(resource: Resource) -> str:
    place = stored_at(resource) or f"nowhere yet; run: polyseme data fetch {resource.name}"
    return (
        f"{resource.name} ({resource.megabytes} MB): {resource.description}\n"
        f"  names:     {', '.join(resource.names)}\n"
        f"  licence:   {resource.licence}\n"
        f"  pinned by: {resource.pinned}\n"
        f"  stored at: {place}\n"
    )
