// What the rider can do with people: ask who knows, read their posts, follow and mute.

import { ask } from "../daemon.js";
import { update } from "../state.js";
import { amend, attempt, complain, open, openWhenReady } from "./sheets.js";

let asked = 0;

export function openPeople() {
  open({ name: "people", words: "", found: null });
  askWho("");
}

/** @param {string} words */
export async function askWho(words) {
  const number = ++asked;
  update({ page: 0 });
  amend("people", { words });
  const answer = await ask("GET", `/people${words.trim() && `?q=${encodeURIComponent(words)}`}`).catch(complain);
  if (answer && number === asked) amend("people", { found: answer.people });
}

export const openPerson = attempt((/** @type {string} */ id) => openWhenReady(async () => ({ name: "person", person: await ask("GET", `/people/${id}`) })));

export const set = attempt(async (/** @type {string} */ id, /** @type {"follow" | "mute"} */ what, /** @type {boolean} */ on) => {
  await ask("PUT", `/people/${id}/${what}`, { on });
  amend("person", { person: await ask("GET", `/people/${id}`) });
});
