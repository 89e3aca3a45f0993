import * as corrections from "./corrections.js";
import { byId, counted, element, fill } from "./dom.js";
import { Graph } from "./graph.js";
import { MarkedText } from "./marked.js";
import { showSenses } from "./senses.js";
import { ask, setToken } from "./server.js";
import { recall, remember } from "./storage.js";

const EXAMPLE =
  "She sat on the bank of the river and watched the boats. " +
  "The bank had turned her loan down, because interest rates were rising.";

const graph = new Graph(byId("graph"));
let panes = [];
let senses = {};
/** The open word, and the pane that it was opened from. */
let opened = null;
let request = null;

async function begin() {
  const { methods, language } = await ask("api/server");
  byId("unlock").hidden = true;
  byId("text").value ||= recall("text", language === "en" ? EXAMPLE : "");
  const options = () => methods.map((name) => new Option(name));
  fill(byId("method"), options());
  fill(byId("other"), new Option("nothing", ""), options());
  await tag();
}

async function tag() {
  request?.abort();
  const { signal } = (request = new AbortController());
  const text = byId("text").value.toWellFormed();
  const methods = [...new Set([byId("method").value, byId("other").value])].filter(Boolean);
  byId("problem").hidden = true;
  byId("status").textContent = "Tagging…";
  byId("panes").setAttribute("aria-busy", true);
  try {
    const asking = (method) => ask("api/tag", { text, method, explain: true, alternatives: true }, signal);
    show(methods, text.trim() ? await Promise.all(methods.map(asking)) : []);
  } catch (error) {
    if (signal.aborted) return;
    show([], []);
    complain(error);
  }
}

function complain(error) {
  const locked = error.status === 401;
  const refusedToken = locked && byId("token").value !== "";
  byId("status").textContent = "";
  byId("problem").textContent = locked ? "That is not the token." : `That failed: ${error.message}.`;
  byId("problem").hidden = locked && !refusedToken;
  byId("unlock").hidden = !locked;
  if (locked) byId("token").focus();
}

function show(methods, answers) {
  const before = panes[0]?.tagged.text === answers[0]?.text && opened?.word;
  close();
  senses = Object.assign(Object.create(null), ...answers.map((answer) => answer.senses));
  panes = answers.map(
    (tagged, index) => new MarkedText(methods[index], tagged, (word, byKey) => open(panes[index], word, byKey)),
  );
  paintAll();
  fill(byId("panes"), panes.map((pane) => pane.element)).setAttribute("aria-busy", false);
  byId("legend").hidden = !panes.length;
  byId("differs-key").hidden = panes.length < 2;
  byId("status").textContent = summary();
  showTally();
  const again = before && panes[0].counterpart(before);
  if (again) open(panes[0], again, false);
}

function summary() {
  if (!panes.length) return "Paste some text to tag.";
  const { words } = panes[0].tagged;
  const found = `${counted(words.length, "word")} with a sense.`;
  return panes.length < 2 ? found : `${found} The methods differ on ${words.filter(differs).length}.`;
}

const differs = (word) => panes.some((pane) => pane.differsFrom(word));

function paint(span) {
  for (const pane of panes) {
    const word = pane.counterpart(span);
    if (word) pane.paint(word, { senses, differs: differs(word), current: word.start === opened?.word.start });
  }
}

function paintAll() {
  for (const pane of panes) pane.tagged.words.forEach(paint);
}

function open(pane, word, takeFocus) {
  const before = opened?.word;
  opened = { pane, word };
  if (before) paint(before);
  paint(word);
  byId("word-title").textContent = word.text;
  showSenses(byId("senses"), {
    opinions: panes.map((each) => ({ method: each.method, word: each.counterpart(word) })),
    senses,
    choice: corrections.choiceFor(pane.tagged, word),
    explore: (id) => graph.start(senses[id]),
    choose: (id) => {
      corrections.correct(panes[0].tagged, word, id, senses);
      paint(word);
      showTally();
    },
  });
  showDetail(true);
  pane.reveal(word);
  if (takeFocus) byId("word-title").focus();
}

function close() {
  const was = opened;
  opened = null;
  showDetail(false);
  if (was) paint(was.word);
  return was;
}

function closeAndReturn() {
  const was = close();
  was?.pane.focus(was.word);
}

function showDetail(visible) {
  byId("word").hidden = !visible;
  byId("invitation").hidden = visible;
  byId("detail").classList.toggle("open", visible);
  byId("detail").scrollTop = 0;
}

function showTally() {
  const { words, texts } = corrections.tally();
  byId("saving").hidden = !words && !panes[0]?.tagged.words.length;
  byId("tally").textContent = words ? `${counted(words, "correction")} in ${counted(texts, "text")}` : "";
  byId("forget").hidden = !words;
  byId("only-corrected").disabled = !words;
  if (!words) byId("only-corrected").checked = false;
}

function download() {
  const lines = corrections.exported(panes[0]?.tagged, byId("only-corrected").checked);
  const href = URL.createObjectURL(new Blob([lines], { type: "application/x-ndjson" }));
  element("a", { href, download: "senses.jsonl" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Without the list of methods, the server has not answered yet. */
const run = () => (byId("method").length ? tag() : begin().catch(complain));

byId("ask").onsubmit = (event) => {
  event.preventDefault();
  run();
};
byId("unlock").onsubmit = (event) => {
  event.preventDefault();
  setToken(byId("token").value);
  begin().catch(complain);
};
byId("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
};
byId("text").oninput = (event) => {
  remember("text", byId("text").value);
  if (event.inputType === "insertFromPaste") run();
};
byId("method").onchange = byId("other").onchange = run;
byId("close").onclick = closeAndReturn;
byId("export").onclick = download;
byId("forget").onclick = () => {
  if (!confirm(`Clear ${byId("tally").textContent}?`)) return;
  corrections.forget();
  closeAndReturn();
  paintAll();
  showTally();
};
addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeAndReturn();
});

run();
