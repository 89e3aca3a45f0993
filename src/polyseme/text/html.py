"""The HTML view of tagged text, for notebooks and pages. It needs no script and no network."""

from __future__ import annotations

import heapq
from collections import deque
from collections.abc import Iterator
from html import escape
from itertools import islice
from operator import attrgetter
from typing import TYPE_CHECKING

from polyseme.text.document import Name
from polyseme.text.figures import FigurativeDocument, Figure

if TYPE_CHECKING:
    from polyseme.text.document import Document, Word

SHOWN_ALTERNATIVES = 5
NOTEBOOK_WORDS = 5_000
_UNSURE_BELOW = 0.5

# The card spans the text's width under the word's line, so it never leaves a narrow window.
_STYLE = """<style>
.polyseme{position:relative;max-width:46rem;margin-bottom:2rem;white-space:pre-wrap;
overflow-wrap:anywhere;font:1.05rem/1.9 system-ui,sans-serif}
.polyseme .word{border-bottom:2px solid #3b82f6;cursor:help}
.polyseme .word.unsure{border-bottom-style:dotted}
.polyseme .word:hover,.polyseme .word:focus{background:#3b82f633}
.polyseme .name{background:#f59e0b44;color:inherit;border-radius:.25em;padding:.1em .2em}
.polyseme .name::after{content:" " attr(title);font-size:.7em;text-transform:uppercase}
.polyseme .figure{background:#a855f733;border-radius:.25em;padding:.15em .2em}
.polyseme .metonymy{background:#10b98133}
.polyseme .simile{background:#ec489933}
.polyseme .kind{margin-left:.4em;font-size:.7em;font-weight:600;cursor:help;user-select:none}
.polyseme .kind>.card{font-weight:400}
.polyseme .card{display:none;position:absolute;left:0;right:0;z-index:1;padding:.6rem .8rem;
background:#fff;color:#1f2937;border:1px solid #9ca3af;border-radius:.4rem;pointer-events:none;
box-shadow:0 4px 16px #0003;font-size:.9rem;line-height:1.4;white-space:normal}
.polyseme :hover>.card,.polyseme :focus>.card{display:block}
.polyseme :hover>.card{z-index:2}
.polyseme .card>span{display:block;margin-top:.3rem;padding-left:3.2em;text-indent:-3.2em}
.polyseme .card b{display:inline-block;width:3.2em;text-indent:0}
.polyseme .card small{opacity:.75}
@media (prefers-color-scheme:dark){.polyseme .card{background:#1f2937;color:#f3f4f6}}
</style>
"""

PAGE_START = f"""<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Polyseme</title>
<style>
:root{{color-scheme:light dark}}
body{{max-width:46rem;margin:2rem auto 16rem;padding:0 1rem;font-family:system-ui,sans-serif}}
h2{{font-size:.8rem;opacity:.75;margin:0;overflow-wrap:anywhere}}
</style>
{_STYLE}</head>
<body>
"""
PAGE_END = "</body>\n</html>\n"


def render_fragment(document: Document) -> str:
    """Return the view with its own style. Past `NOTEBOOK_WORDS` it stops, and says so."""
    first_hidden = next(islice(document.words, NOTEBOOK_WORDS, None), None)
    if first_hidden is None:
        return _STYLE + "".join(_view(document, len(document.text)))
    note = (
        f"<p>The first {NOTEBOOK_WORDS:,} of {len(document.words):,} tagged words. "
        "<code>polyseme tag -f html</code> writes them all.</p>"
    )
    return _STYLE + "".join(_view(document, first_hidden.start)) + note


def page_section(document: Document) -> Iterator[str]:
    """Yield, piece by piece, what goes between `PAGE_START` and `PAGE_END` for one document."""
    if document.id is not None:
        yield f"<h2>{escape(str(document.id))}</h2>\n"
    yield from _view(document, len(document.text))


def _view(document: Document, stop: int) -> Iterator[str]:
    text = document.text
    marks: Iterator[Word | Name] = heapq.merge(
        document.words, document.names, key=attrgetter("start")
    )
    figures = document.figures if isinstance(document, FigurativeDocument) else ()
    edges = deque(
        edge
        for figure in figures
        if figure.end <= stop
        for edge in ((figure.start, _opening(figure)), (figure.end, _closing(figure)))
    )
    position = 0

    def plain(end: int) -> Iterator[str]:
        nonlocal position
        while edges and edges[0][0] <= end:
            edge, markup = edges.popleft()
            yield escape(text[position:edge]) + markup
            position = edge
        yield escape(text[position:end])
        position = end

    yield '<div class="polyseme">'
    for mark in marks:
        if mark.start >= stop:
            break
        if mark.start >= position:
            yield from plain(mark.start)
            # A word that a figure's edge would cut stays plain text.
            if not edges or edges[0][0] >= mark.end:
                yield _name(mark) if isinstance(mark, Name) else _word(mark)
                position = mark.end
    yield from plain(stop)
    yield "</div>\n"


def _opening(figure: Figure) -> str:
    return f'<span class="figure {escape(figure.kind)}">'


def _closing(figure: Figure) -> str:
    rows = (f"<span><i>{label}</i> {escape(value)}</span>" for label, value in figure.details)
    return (
        f'<span class="kind" tabindex="0">{escape(figure.kind)}<span class="card" role="tooltip">'
        f"<strong>{escape(figure.pattern)}</strong> {figure.confidence:.0%}{''.join(rows)}"
        "</span></span></span>"
    )


def _name(name: Name) -> str:
    return f'<mark class="name" title="{escape(name.kind)}">{escape(name.text)}</mark>'


def _word(word: Word) -> str:
    alternatives = word.alternatives
    rows = [
        f"<span><b>{probability:.0%}</b>{escape(sense.definition)} "
        f"<small>{escape(sense.label)}</small></span>"
        for sense, probability in alternatives[:SHOWN_ALTERNATIVES]
    ]
    if len(alternatives) > SHOWN_ALTERNATIVES:
        rows.append(f"<span><b></b>and {len(alternatives) - SHOWN_ALTERNATIVES} more</span>")
    if why := word.explanation or "Chosen by the fallback" * word.fallback:
        rows.append(f"<span><b></b><em>{escape(why)}</em></span>")
    classes = "word unsure" if word.confidence < _UNSURE_BELOW else "word"
    return (
        f'<span class="{classes}" tabindex="0">{escape(word.text)}'
        f'<span class="card" role="tooltip"><strong>{escape(word.lemma.replace("_", " "))}'
        f"</strong> {escape(word.pos or '')}{''.join(rows)}</span></span>"
    )
