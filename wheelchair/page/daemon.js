// Everything that the page says to the daemon, and hears from it.

import { update } from "./state.js";

const TOPICS = /** @type {const} */ (["setup", "posts", "mine", "position", "chair", "ride", "guidance", "speech", "sync"]);
const RECONNECT_MS = 1000;

/** Rejects with the server's own one-line explanation. @type {Ask} */
export async function request(method, path, body) {
  const asJson = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const options = { method, ...(body instanceof Blob ? { body } : asJson) };
  const response = await fetch(path, options).catch(() => {
    throw new Error("The navigator is not answering. Try again in a moment.");
  });
  if (response.status === 204) return null;
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.detail ?? "The navigator could not do that.");
  return answer;
}

/** @type {Ask} */
export let ask = (method, path, body) => request(method, `/api${path}`, body);

/** The community page has no daemon behind it. @param {Ask} other */
export function answerWith(other) {
  ask = other;
}

export function listen() {
  const events = new EventSource("/api/events");
  for (const topic of TOPICS) {
    events.addEventListener(topic, (event) => update({ [topic]: JSON.parse(event.data), connected: true }));
  }
  // A browser gives up by itself after some kinds of failure, and a kiosk has nobody to reload it.
  events.onerror = () => {
    events.close();
    update({ connected: false, posts: null });
    setTimeout(listen, RECONNECT_MS);
  };
}
