import { recall, remember } from "./storage.js";

/** Each corrected text, with the words that its method found and the user's choices by start. */
const texts = new Map(recall("corrections", []));
let unexported = recall("unexported", false);

addEventListener("beforeunload", (event) => {
  if (unexported && texts.size) event.preventDefault();
});

function store(changed) {
  unexported = changed;
  remember("corrections", [...texts]);
  remember("unexported", unexported);
}

/** A word as training reads it. A null key says that it has no sense. */
function labelled({ start, end, text, parts }, id, senses) {
  if (id === null) return { start, end, text, key: null };
  const { lemma, pos, key, synset } = senses[id];
  // A split phrasal verb's parts are not those of the verb alone.
  return { start, end, text, lemma, pos, key: key ?? undefined, synset, parts: lemma.includes("_") ? parts : undefined };
}

const wordsOf = ({ words, senses }) =>
  words.map((word) => ({ ...labelled(word, word.alternatives[0].id, senses), confidence: word.confidence }));

/** The id of the chosen sense, null for no sense, or undefined if the word is not corrected. */
export function choiceFor(tagged, word) {
  const choice = texts.get(tagged.text)?.choices[word.start];
  return choice?.word.end === word.end ? choice.id : undefined;
}

/** Record a choice among `senses`, or take it back with undefined. */
export function correct(tagged, word, id, senses) {
  const choices = texts.get(tagged.text)?.choices ?? {};
  for (const [start, other] of Object.entries(choices)) if (overlap(word, other.word)) delete choices[start];
  if (id !== undefined) choices[word.start] = { id, word: { ...labelled(word, id, senses), corrected: true } };
  if (Object.keys(choices).length) texts.set(tagged.text, { words: wordsOf(tagged), choices });
  else texts.delete(tagged.text);
  store(true);
}

export function forget() {
  texts.clear();
  store(false);
}

export function tally() {
  const words = [...texts.values()].reduce((sum, { choices }) => sum + Object.keys(choices).length, 0);
  return { words, texts: texts.size };
}

const overlap = (one, other) => one.start < other.end && other.start < one.end;

/** A line for each corrected text, and for the one on show. */
export function exported(shown, onlyCorrected) {
  const all = new Map(texts);
  if (shown) all.set(shown.text, { choices: {}, ...texts.get(shown.text), words: wordsOf(shown) });
  const records = [...all].map(([text, { words, choices }]) => {
    const chosen = Object.values(choices).map((choice) => choice.word);
    const kept = onlyCorrected ? [] : words.filter((word) => !chosen.some((own) => overlap(word, own)));
    return { text, words: [...kept, ...chosen].sort((a, b) => a.start - b.start) };
  });
  store(false);
  return records
    .filter((record) => record.words.length)
    .map((record, index) => `${ascii(JSON.stringify({ id: index + 1, ...record }))}\n`)
    .join("");
}

/** As the command writes it, so that no reader can mistake the encoding or a line's end. */
const ascii = (json) =>
  json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
