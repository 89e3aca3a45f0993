import { choiceFor } from "./corrections.js";
import { element, percent } from "./dom.js";

const UNSURE_BELOW = 0.5;

/** One method's view of the text. Its words are one stop for Tab, and arrow keys move among them. */
export class MarkedText {
  #marks = new Map();
  #byStart = new Map();
  #stop = null;

  /** `open` gets a word, and whether the keyboard chose it. */
  constructor(method, tagged, open) {
    this.method = method;
    this.tagged = tagged;
    for (const word of tagged.words) this.#byStart.set(word.start, word);
    const attributes = { class: "marked", dir: "auto", role: "group", "aria-label": `Words, by ${method}` };
    const text = element("div", attributes, this.#pieces(open));
    this.element = element("section", { class: "card" }, element("h2", {}, method), text);
    if (tagged.words.length) this.#makeStop(tagged.words[0]);
  }

  /** This method's word at the same span, if it has one. */
  counterpart({ start, end }) {
    const word = this.#byStart.get(start);
    return word?.end === end ? word : undefined;
  }

  differsFrom(word) {
    return this.counterpart(word)?.alternatives[0].id !== word.alternatives[0].id;
  }

  /** Show a word's state, on each of its parts. */
  paint(word, { differs, current, senses }) {
    const choice = choiceFor(this.tagged, word);
    const sense = choice === null ? null : senses[choice ?? word.alternatives[0].id];
    const state = choice === undefined ? percent(word.confidence) : "Your choice";
    for (const mark of this.#marks.get(word)) {
      mark.classList.toggle("differs", differs);
      mark.classList.toggle("corrected", choice !== undefined);
      mark.classList.toggle("senseless", choice === null);
      mark.setAttribute("aria-current", current);
      mark.title = `${state}: ${sense === null ? "no sense" : (sense?.definition ?? choice)}`;
    }
  }

  focus(word) {
    this.#makeStop(word).focus();
  }

  reveal(word) {
    this.#makeStop(word).scrollIntoView({ block: "nearest" });
  }

  #makeStop(word) {
    if (this.#stop) this.#stop.tabIndex = -1;
    [this.#stop] = this.#marks.get(word);
    this.#stop.tabIndex = 0;
    return this.#stop;
  }

  #pieces(open) {
    const { text, words, names } = this.tagged;
    const spans = names.map(({ start, end, kind }) => ({
      start,
      end,
      mark: element("span", { class: "name", title: `The name of a ${kind}` }),
    }));
    words.forEach((word, index) => {
      const parts = word.parts ?? [[word.start, word.end]];
      const marks = parts.map((_, part) => this.#mark(word, index, part > 0, open));
      this.#marks.set(word, marks);
      spans.push(...parts.map(([start, end], part) => ({ start, end, mark: marks[part] })));
    });
    // The server counts code points, but a string's own indices count an emoji twice.
    const points = Array.from(text);
    const between = (start, end) => points.slice(start, end).join("");
    const pieces = [];
    let reached = 0;
    for (const { start, end, mark } of spans.sort((a, b) => a.start - b.start)) {
      if (start < reached) continue;
      mark.textContent = between(start, end);
      pieces.push(between(reached, start), mark);
      reached = end;
    }
    return [...pieces, between(reached)];
  }

  #mark(word, index, isParticle, open) {
    const unsure = word.confidence < UNSURE_BELOW ? " unsure" : "";
    return element("span", {
      class: `mark ${isParticle ? "particle" : "word"}${unsure}`,
      "--confidence": word.confidence,
      onclick: () => open(word, false),
      ...(isParticle ? {} : { role: "button", tabindex: -1, onkeydown: (event) => this.#press(event, index, open) }),
    });
  }

  #press(event, index, open) {
    const { words } = this.tagged;
    const [before, after, last] = [index - 1, index + 1, words.length - 1];
    const moves = { ArrowLeft: before, ArrowUp: before, ArrowRight: after, ArrowDown: after, Home: 0, End: last };
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key in moves) this.focus(words[moves[event.key]] ?? words[index]);
    else if (event.key === "Enter" || event.key === " ") open(words[index], true);
    else return;
    event.preventDefault();
  }
}
