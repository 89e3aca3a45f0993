import { recall, remember } from "./storage.js";

let token = recall("token", "");

export function setToken(given) {
  token = given.trim();
  remember("token", token);
}

/** The server's answer to a GET or, with a body, to a POST. */
export function send(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  // A header cannot hold other characters, and no token has them.
  if (/^[!-~]+$/.test(token)) headers.Authorization = `Bearer ${token}`;
  return fetch(path, { method: body === undefined ? "GET" : "POST", headers, body, signal });
}

/** The answer as an object. A refusal is thrown, with its `status`. */
export async function ask(path, question, signal) {
  const response = await send(path, question && JSON.stringify(question), signal).catch((error) => {
    throw signal?.aborted ? error : new Error("the server does not answer");
  });
  if (response.ok) return response.json();
  const { detail } = await response.json().catch(() => ({ detail: `status ${response.status}` }));
  throw Object.assign(new Error(detail), { status: response.status });
}
