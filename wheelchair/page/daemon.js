// Everything that the page says to the daemon, and hears from it.

import { state, update } from "./state.js";
import { t } from "./text.js";

const TOPICS = /** @type {const} */ (["rider", "download", "setup", "posts", "mine", "position", "chair", "ride", "guidance", "speech", "sync"]);
const RECONNECT_MS = 1000;

/** Preferences that are on their way to the daemon, whose events would otherwise put the old ones back. @type {Set<object>} */
export const unsaved = new Set();

/** @param {string} path */
const worded = (path, { language, units } = state.wording) => `${path}${path.includes("?") ? "&" : "?"}language=${language}&units=${units}`;

/** Rejects with the server's own one-line explanation. @type {Ask} */
export async function request(method, path, body) {
  const asJson = { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(worded(path), { method, ...(body instanceof Blob ? { body } : asJson) }).catch(() => {
    throw new Error(t("The navigator is not answering. Try again in a moment."));
  });
  const answer = await response.json().catch(() => null);
  if (answer?.cause === "off-map") throw new Error(t("That trip starts or ends outside the map."));
  if (!response.ok) throw new Error(answer?.detail ?? t("The navigator could not do that."));
  return answer;
}

/** @type {Ask} */
export let ask = (method, path, body) => request(method, `/api${path}`, body);

/** The community page has no daemon behind it. @param {Ask} other */
export function answerWith(other) {
  ask = other;
}

/** @type {(language: string, units: string) => Promise<Wording>} */
export const fetchWording = async (language, units) => ({ language, units, ...(await request("GET", `/api/languages/${language}`)) });

export function listen() {
  const events = new EventSource(worded("/api/events"));
  /** @type {Partial<State> | null} */
  let news = null;
  // A browser gives up by itself after some kinds of failure, and a kiosk has nobody to reload it.
  events.onerror = retry;
  for (const topic of TOPICS) {
    events.addEventListener(topic, ({ data }) => {
      const found = JSON.parse(data);
      if (topic === "rider" && !suits(found)) return;
      if (!news) setTimeout(() => (update({ ...news, connected: events.readyState === EventSource.OPEN || state.connected }), (news = null)));
      news = { ...news, [topic]: topic === "rider" ? Object.assign(found, ...unsaved) : found }; // those that come together are drawn once
    });
  }

  function retry() {
    events.close();
    update({ connected: false, posts: null, heardMs: state.connected ? performance.now() : state.heardMs });
    setTimeout(listen, RECONNECT_MS);
  }

  /** @param {Rider} rider */
  function suits({ id, language, units }) {
    const isAnother = state.rider && id !== state.rider.id;
    if (!isAnother && language === state.wording.language && units === state.wording.units) return true;
    events.close();
    if (isAnother) location.reload(); // nothing of the last rider's stays in the page
    else fetchWording(language, units).then((wording) => (update({ wording }), listen()), retry);
    return false;
  }
}
