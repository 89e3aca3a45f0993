import { button, element, fill, plain } from "./dom.js";
import { ask } from "./server.js";

const SVG = "http://www.w3.org/2000/svg";
const NODES_A_PAGE = 10;
const STEPS_SHOWN = 5;
const TONES = ["broader", "other", "narrower"];

/** A synset among its neighbours. Choosing a neighbour moves it to the centre. */
export class Graph {
  #parent;
  #request = null;
  #resizing = null;

  constructor(parent) {
    this.#parent = parent;
  }

  /** Begin a walk. A sense from a glossary has no synset, and so no graph. */
  start({ synset, lemma }) {
    this.#request?.abort();
    if (synset) this.#visit({ synset, name: plain(lemma) }, [], false);
    else fill(this.#parent);
  }

  async #visit(step, trail, takeFocus) {
    this.#request?.abort();
    const { signal } = (this.#request = new AbortController());
    try {
      const query = new URLSearchParams({ query: step.synset });
      const { senses } = await ask(`api/lookup?${query}`, undefined, signal);
      this.#draw(senses, [...trail, step], 0);
      if (takeFocus) this.#parent.querySelector(".centre").focus();
    } catch (error) {
      if (signal.aborted) return;
      fill(this.#parent, element("p", { class: "problem", role: "alert" }, `No graph: ${error.message}.`));
    }
  }

  #draw(senses, trail, from) {
    const all = neighboursOf(senses);
    const shown = all.slice(from, from + NODES_A_PAGE).sort(byKind);
    const nodes = shown.map(({ synset, lemmas, definition, relation }) => {
      const name = plain(lemmas[0]);
      const onclick = () => this.#visit({ synset, name }, trail, true);
      const attributes = { class: `node ${toneOf(relation)}`, title: definition, onclick };
      return button(attributes, element("small", {}, plain(relation)), " ", name);
    });
    const half = Math.ceil(nodes.length / 2);
    const centre = element("div", { class: "centre", tabindex: -1 }, trail.at(-1).name);
    const edges = document.createElementNS(SVG, "svg");
    edges.setAttribute("aria-hidden", true);
    const wing = (own) => element("div", { class: "wing" }, own);
    const web = element("div", { class: "web" }, edges, wing(nodes.slice(0, half)), centre, wing(nodes.slice(half)));

    const turnPage = () => {
      this.#draw(senses, trail, from + NODES_A_PAGE < all.length ? from + NODES_A_PAGE : 0);
      this.#parent.querySelector(".more").focus();
    };
    const place = `More neighbours (${from + 1}–${from + shown.length} of ${all.length})`;
    const [{ definition, examples }] = senses;
    fill(
      this.#parent,
      element(
        "div",
        { class: "heading" },
        element("h3", {}, all.length ? "Neighbourhood" : "No neighbours"),
        all.length > NODES_A_PAGE && button({ class: "quiet muted more", onclick: turnPage }, place),
      ),
      trail.length > 1 && element("nav", { class: "row trail", "aria-label": "Steps so far" }, this.#steps(trail)),
      web,
      element(
        "p",
        { class: "verdict" },
        element("b", {}, `${senses.map(({ lemma }) => plain(lemma)).join(", ")}: `),
        definition,
        examples.length > 0 && element("i", { class: "muted" }, ` “${examples[0]}”`),
      ),
    );
    this.#resizing?.disconnect();
    this.#resizing = new ResizeObserver(() => {
      fill(edges, nodes.map((node, index) => edge(centre, node, toneOf(shown[index].relation))));
    });
    this.#resizing.observe(web);
  }

  #steps(trail) {
    const back = (step, index) =>
      button({ class: "quiet", onclick: () => this.#visit(step, trail.slice(0, index), true) }, step.name);
    return trail.map(back).slice(-STEPS_SHOWN);
  }
}

/** Each relation's first neighbour, then each one's second, so that the first page has every kind. */
function neighboursOf(senses) {
  const relations = new Map();
  for (const [relation, nodes] of senses.flatMap((sense) => Object.entries(sense.relations))) {
    if (!relations.has(relation)) relations.set(relation, new Map());
    // Some wordnets have concepts without a word, which cannot be looked up.
    for (const node of nodes) if (node.lemmas.length) relations.get(relation).set(node.synset, { ...node, relation });
  }
  return [...relations.values()]
    .flatMap((own) => [...own.values()].map((node, turn) => ({ ...node, turn })))
    .sort((a, b) => a.turn - b.turn);
}

function toneOf(relation) {
  if (relation.endsWith("hypernym")) return "broader";
  return /(hyponym|troponym)$/.test(relation) ? "narrower" : "other";
}

const byKind = (a, b) =>
  TONES.indexOf(toneOf(a.relation)) - TONES.indexOf(toneOf(b.relation)) || a.relation.localeCompare(b.relation);

function edge(centre, node, tone) {
  const [left, right] = node.offsetLeft < centre.offsetLeft ? [node, centre] : [centre, node];
  const middleOf = (box) => box.offsetTop + box.offsetHeight / 2;
  const [x1, y1, x2, y2] = [left.offsetLeft + left.offsetWidth, middleOf(left), right.offsetLeft, middleOf(right)];
  const path = document.createElementNS(SVG, "path");
  path.setAttribute("d", `M${x1} ${y1}C${(x1 + x2) / 2} ${y1} ${(x1 + x2) / 2} ${y2} ${x2} ${y2}`);
  path.setAttribute("class", tone);
  return path;
}
