"""The HTML report: each word's map of uses and its senses. It needs no script and no network."""

from collections.abc import Iterable, Iterator
from html import escape

import numpy as np
from numpy.typing import NDArray
from sklearn.manifold import TSNE
from sklearn.preprocessing import minmax_scale

from polyseme.induction.descriptions import InducedSense, sentence_of
from polyseme.induction.grouping import sample_of
from polyseme.induction.report import nearest_of, outline, share_of
from polyseme.induction.runs import Assignment
from polyseme.induction.uses import Use
from polyseme.text.html import PAGE_END, PAGE_START

_MAPPED_USES = 600
_FEWEST_MAPPED = 3
_SIZE = np.array([720, 440])
_MARGIN = 28
_GOLDEN_ANGLE = 137.5

_STYLE = """<style>
body{margin-bottom:3rem;line-height:1.45;overflow-wrap:anywhere}
h1{margin:2.5rem 0 0}h3{margin:0}p{margin:.3rem 0}figure{margin:1rem 0}
figcaption,.note{font-size:.85rem;opacity:.75}
svg{width:100%;border:1px solid #8886;border-radius:.4rem;box-sizing:border-box}
circle{fill:var(--sense);opacity:.75}circle:hover{stroke:CanvasText;stroke-width:2;opacity:1}
text{font-weight:700;font-size:20px;fill:CanvasText;stroke:Canvas;stroke-width:4;
paint-order:stroke;text-anchor:middle;pointer-events:none}
.shares{display:flex;gap:1px;margin:1rem 0;text-align:center;color:#000;white-space:nowrap}
.shares span{background:var(--sense);overflow:hidden;padding:.2rem 0}
section{border-left:.4rem solid var(--sense);padding-left:.8rem;margin:1.2rem 0}
ul{margin:.3rem 0;padding-left:1.2rem}.new{font-weight:600}
</style>
"""


def page(assignments: Iterable[Assignment]) -> Iterator[str]:
    yield PAGE_START.replace("</head>", f"{_STYLE}</head>")
    for assignment in assignments:
        senses = assignment.senses()
        yield f"<h1>{escape(assignment.inducer.word)}</h1>\n<p>{outline(assignment)}</p>\n"
        yield f'<div class="shares">{"".join(map(_bar, senses))}</div>\n'
        if len(assignment.uses) >= _FEWEST_MAPPED:
            yield _map(assignment)
        yield from map(_section, senses)
    yield PAGE_END


def _colour(sense: int) -> str:
    return f"--sense:hsl({(210 + sense * _GOLDEN_ANGLE) % 360:.0f} 70% {(60, 48, 72)[sense % 3]}%)"


def _bar(sense: InducedSense) -> str:
    style = f"{_colour(sense.number)};width:{sense.share:.2%}"
    title = f"Sense {sense.number}: {share_of(sense)}"
    return f'<span style="{style}" title="{title}">{sense.number}</span>' * (sense.count > 0)


def _section(sense: InducedSense) -> str:
    examples = "".join(
        f"<li>{escape(use.before)}<b>{escape(use.text)}</b>{escape(use.after)}</li>"
        for use in sense.examples
    )
    words = f"Words nearby: {', '.join(sense.words)}" if sense.words else ""
    return (
        f'<section style="{_colour(sense.number)}">'
        f"<h3>Sense {sense.number}: {share_of(sense)}</h3>"
        f'<p class="{"new" if sense.possibly_new else "listed"}">{escape(nearest_of(sense))}</p>'
        f'<p class="note">{escape(words)}</p><ul>{examples}</ul></section>\n'
    )


def _map(assignment: Assignment) -> str:
    random = np.random.default_rng(assignment.inducer.seed)
    chosen = sample_of(len(assignment.uses), _MAPPED_USES, random)
    uses, labels = [assignment.uses[at] for at in chosen], assignment.weights[chosen].argmax(1)
    places = _places(assignment.inducer.points(uses), random)
    marks = list(map(_dot, uses, labels, places))
    for label in np.unique(labels):
        x, y = np.median(places[labels == label], axis=0)
        marks.append(f'<text x="{x:.0f}" y="{y - 7:.0f}">{label}</text>')
    shown = "Each dot is a use"
    if len(uses) < len(assignment.uses):
        shown = f"Each dot is one of {len(uses)} uses drawn at random"
    return (
        f'<figure><svg viewBox="0 0 {_SIZE[0]} {_SIZE[1]}" role="img" aria-label="Map of uses">'
        f"{''.join(marks)}</svg><figcaption>{shown}, placed near those most like it (t-SNE). "
        "Point at one to read it.</figcaption></figure>\n"
    )


def _dot(use: Use, label: int, place: NDArray[np.floating]) -> str:
    before, text, after, *_ = sentence_of(use)
    return (
        f'<circle cx="{place[0]:.0f}" cy="{place[1]:.0f}" r="5" style="{_colour(label)}">'
        f"<title>{label}: {escape(f'{before}[{text}]{after}')}</title></circle>\n"
    )


def _places(points: NDArray[np.float32], random: np.random.Generator) -> NDArray[np.floating]:
    # t-SNE needs two dimensions and points that differ, which a single topic does not give.
    points = np.pad(points, ((0, 0), (0, 1)))
    distinct = points + random.normal(0, 1e-3, points.shape)
    perplexity = min(30, max(1, len(points) // 3))
    flat = TSNE(perplexity=perplexity, max_iter=500, random_state=0).fit_transform(distinct)
    places: NDArray[np.floating] = minmax_scale(flat) * (_SIZE - 2 * _MARGIN) + _MARGIN
    return places
