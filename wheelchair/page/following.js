// What the rider can do with people: ask who knows, read their posts, follow and mute.

import { attempt, notify } from "./actions.js";
import { ask } from "./daemon.js";
import { state, update } from "./state.js";

let asked = 0;

/** @param {string} words */
export async function askWho(words) {
  const number = ++asked;
  update({ sheet: { name: "people", words, found: state.sheet?.name === "people" ? state.sheet.found : null }, notice: null });
  const query = words.trim() && `?q=${encodeURIComponent(words)}`;
  const answer = await ask("GET", `/people${query}`).catch((error) => notify(error.message));
  if (answer && number === asked && state.sheet?.name === "people") update({ sheet: { ...state.sheet, found: answer.people } });
}

export const openPerson = attempt(async (/** @type {string} */ id) => {
  const words = state.sheet && "words" in state.sheet ? state.sheet.words : "";
  update({ sheet: { name: "person", person: await ask("GET", `/people/${id}`), words } });
});

export const set = attempt(async (/** @type {string} */ id, /** @type {"follow" | "mute"} */ what, /** @type {boolean} */ on) => {
  await ask("PUT", `/people/${id}/${what}`, { on });
  await openPerson(id);
});
