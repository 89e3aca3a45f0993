import { button, element, fill, percent, plain } from "./dom.js";

const FIRST_SHOWN = 4;
const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };

/**
 * Show a word's ranked senses, with a column of probabilities for each method.
 * `opinions` has each method's name and its word, which is missing if it found none there.
 * `explore` gets the id of a sense to look at. `choose` gets the user's choice.
 */
export function showSenses(parent, { opinions, senses, choice, explore, choose }) {
  const ranked = opinions.map(({ word }) => word?.alternatives ?? []);
  const chances = ranked.map((own) => new Map(own.map(({ id, probability }) => [id, probability])));
  const best = (id) => Math.max(...chances.map((own) => own.get(id) ?? 0));
  const ids = [...new Set(ranked.flat().map(({ id }) => id))].sort((a, b) => best(b) - best(a));
  const choosers = new Map();

  function chooser(id, label) {
    const onclick = () => {
      choice = choice === id ? undefined : id;
      showChoice();
      choose(choice);
      if (choice) look(choice);
    };
    choosers.set(id, button({ class: "choose", onclick, "aria-description": senses[id]?.definition }, label));
    return choosers.get(id);
  }

  function showChoice() {
    for (const [id, made] of choosers) {
      made.setAttribute("aria-pressed", id === choice);
      if (id !== null) made.textContent = id === choice ? "Chosen" : "Choose";
    }
  }

  function look(id) {
    rows.forEach((row, index) => row.setAttribute("aria-current", ids[index] === id));
    explore(id);
  }

  const rows = ids.map((id) =>
    element(
      "tr",
      {},
      chances.map((own) => chanceCell(own.get(id))),
      element("td", {}, button({ class: "meaning", onclick: () => look(id) }, meaning(id, senses[id]))),
      element("td", {}, chooser(id)),
    ),
  );
  const winners = [choice, ...ranked.map((own) => own[0]?.id)];
  rows.forEach((row, index) => (row.hidden = index >= FIRST_SHOWN && !winners.includes(ids[index])));
  const firstHidden = rows.find((row) => row.hidden);
  const showAll = ({ target }) => {
    for (const row of rows) row.hidden = false;
    firstHidden.querySelector("button").focus();
    target.remove();
  };

  const headings = [...opinions.map(({ method }) => method), "Sense", "Correct"];
  fill(
    parent,
    opinions.map(verdict),
    element(
      "table",
      {},
      element("thead", {}, element("tr", {}, headings.map((name) => element("th", {}, name)))),
      element("tbody", {}, rows),
    ),
    element(
      "div",
      { class: "heading" },
      element("span", {}, firstHidden && button({ class: "quiet", onclick: showAll }, `All ${ids.length} senses`)),
      chooser(null, "No sense here"),
    ),
  );
  showChoice();
  look(ids.includes(choice) ? choice : ranked.find((own) => own.length)[0].id);
}

function verdict({ method, word }) {
  const why = word ? word.explanation : "it gives this span no sense";
  const translated = word?.translations?.length > 0 && element("i", {}, ` (${word.translations.join(", ")})`);
  return element("p", { class: "verdict" }, element("b", {}, `${method}: `), why, translated);
}

function chanceCell(probability) {
  if (probability === undefined) return element("td", { class: "chance", title: "Not a candidate" }, "–");
  return element("td", { class: "chance" }, percent(probability), element("i", { "--chance": probability }));
}

function meaning(id, { definition, pos, synonyms }) {
  const facts = [PARTS_OF_SPEECH[pos], synonyms.slice(0, 2).map(plain).join(", "), id];
  return [element("span", {}, definition), element("small", {}, facts.filter(Boolean).join(" · "))];
}
