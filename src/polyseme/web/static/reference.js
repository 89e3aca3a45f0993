// The OpenAPI description as a page, with a form to try each operation.

import { byId, element, fill } from "./dom.js";
import { send, setToken } from "./server.js";

const api = await (await fetch("openapi.json")).json();
const nameOf = (schema) => schema.$ref.split("/").at(-1);
const resolved = (schema) => (schema.$ref ? api.components.schemas[nameOf(schema)] : schema);
const bodyOf = (message) => message?.content?.["application/json"].schema;
const choicesOf = (schema) => (schema.anyOf ?? [schema]).filter(({ type }) => type !== "null");

function typeOf(schema) {
  const written = choicesOf(schema).map((one) => {
    if (one.$ref) return nameOf(one);
    if (one.enum) return `one of ${one.enum.join(", ")}`;
    if (one.items) return `list of ${typeOf(one.items)}`;
    return one.additionalProperties?.$ref ? `${nameOf(one.additionalProperties)} by id` : one.type;
  });
  return written.join(" or ");
}

function field(name, schema, note) {
  const within = choicesOf(schema).flatMap((one) => choicesOf(one.items ?? one.additionalProperties ?? one));
  const kind = element("span", { class: "muted" }, ` ${note}${typeOf(schema)}`);
  return [
    element("dt", {}, element("code", {}, name), kind),
    element("dd", {}, prose(schema.description ?? ""), within.filter((one) => one.$ref).map(fieldsOf)),
  ];
}

function fieldsOf(schema) {
  const { properties, required = [] } = resolved(schema);
  const listed = Object.entries(properties).map(([name, own]) =>
    field(name, own, required.includes(name) ? "" : "optional "),
  );
  return element("dl", {}, listed);
}

function trial(path, body, parameters) {
  const example = parameters.filter((one) => one.required).map((one) => [one.name, one.schema.examples[0]]);
  const input = body
    ? element("textarea", { rows: 4, "aria-label": "Body" }, JSON.stringify(resolved(body).examples[0]))
    : element("input", { value: new URLSearchParams(example), "aria-label": "Query" });
  const output = element("pre", { role: "status", tabindex: 0, hidden: "" });
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      const response = await (body ? send(`.${path}`, input.value) : send(`.${path}?${input.value}`));
      output.textContent = `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`;
    } catch (error) {
      output.textContent = error.message;
    }
    output.hidden = false;
  };
  const takesInput = body || parameters.length > 0;
  return element("form", { onsubmit }, takesInput && input, element("button", { class: "primary" }, "Send"), output);
}

/** Descriptions put code between backticks. */
const prose = (text) => text.split("`").map((part, index) => (index % 2 ? element("code", {}, part) : part));

function operation(path, verb, { description, requestBody, parameters = [], responses }) {
  const body = bodyOf(requestBody);
  const asked = parameters.map((one) => field(one.name, one.schema, one.required ? "" : "optional "));
  return element(
    "section",
    { class: "card" },
    element("h2", {}, `${verb.toUpperCase()} ${path}`),
    element("p", {}, prose(description)),
    body ? fieldsOf(body) : element("dl", {}, asked),
    element("details", {}, element("summary", {}, "The answer"), fieldsOf(bodyOf(responses[200]))),
    trial(path, body, parameters),
  );
}

const refusals = Object.entries(api.paths["/api/tag"].post.responses)
  .filter(([status]) => status !== "200")
  .map(([status, { description }]) => element("p", {}, element("b", {}, `${status} `), description));
const token = element("input", { type: "password", oninput: ({ target }) => setToken(target.value) });

fill(
  byId("reference"),
  element("p", {}, api.info.description),
  api.security && element("label", {}, "This server's token ", token),
  Object.entries(api.paths).map(([path, verbs]) =>
    Object.entries(verbs).map(([verb, described]) => operation(path, verb, described)),
  ),
  element("section", { class: "card" }, element("h2", {}, "Refusals"), refusals),
);
