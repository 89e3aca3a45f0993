"""``polyseme serve``"""

import gc
from typing import Annotated

import typer

from polyseme.cli import options
from polyseme.cli.tag import Glossary, Translate


def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[
        str,
        typer.Option(metavar="ADDRESS", help="Where to listen. Any but loopback needs a token."),
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            envvar="POLYSEME_TOKEN",
            help="What clients must send. Prefer the variable: other users can see an option.",
        ),
    ] = None,
    allowed_hosts: Annotated[
        list[str] | None,
        typer.Option("--allow-host", metavar="NAME", help="A name that clients use. Repeatable."),
    ] = None,
    methods: Annotated[
        list[str] | None,
        typer.Option(
            "--method",
            metavar="NAME",
            help=f"{options.METHOD_HELP} Each is offered too, and the first is the default.",
        ),
    ] = None,
    model: options.Model = "default",
    glossary: Glossary = None,
    wordnet: options.Wordnet = None,
    language: options.Language = None,
    translate: Translate = None,
    threads: options.Threads = None,
    max_body: Annotated[
        int, typer.Option(min=1, metavar="BYTES", help="A larger request gets status 413.")
    ] = 2_000_000,
    max_queue: Annotated[
        int, typer.Option(min=1, metavar="N", help="With this many waiting, another gets 503.")
    ] = 256,
) -> None:
    """Serve an HTTP API, and a page to explore and correct senses."""
    from polyseme.corpora.glossary import read_glossary
    from polyseme.tagger import Tagger
    from polyseme.web import Settings, create_app
    from polyseme.web.listening import listen, server_for, url_of

    hosts = (*(allowed_hosts or ()), *([host] if ":" not in host and host else []))
    settings = Settings(token=token, hosts=hosts, max_body=max_body, max_queue=max_queue)
    default, *others = methods or ["neural"]
    with listen(host, port, settings) as listener:
        terms = None if glossary is None else read_glossary(glossary, None)
        tagger = Tagger(
            default,
            model,
            threads=threads,
            glossary=terms,
            wordnet=wordnet,
            language=language,
            translate=translate,
        )
        server = server_for(create_app(tagger, others, settings), settings)
        gc.freeze()  # Searching all that is loaded for garbage would stall every request.
        typer.echo(f"Polyseme is at {url_of(listener)} (Ctrl-C stops it)", err=True)
        server.run([listener])
