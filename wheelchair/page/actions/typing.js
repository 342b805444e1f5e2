// The on-screen keyboard writes into a real field, so that a plugged-in one works alike.

import { state, update } from "../state.js";

/** @param {string} field the element's id */
export const startTyping = (field) => state.visitor || update({ keyboard: { field, layout: field === "phone" ? -2 : field === "password" ? -4 : 0, group: null }, page: 0 });

export const stopTyping = () => update({ keyboard: null, page: 0 });

/** @param {Partial<OpenKeyboard>} changes */
export const changeKeyboard = (changes) => state.keyboard && update({ keyboard: { ...state.keyboard, ...changes } });

/** @param {(letters: string[]) => string[]} change */
function edit(change) {
  const field = /** @type {HTMLInputElement} */ (document.getElementById(state.keyboard?.field ?? ""));
  const text = change([...field.value]).join("");
  if (text.length <= field.maxLength) field.value = text;
  field.scrollTo(field.scrollWidth, field.scrollHeight);
  field.dispatchEvent(new Event("input"));
  changeKeyboard({ group: null });
}

/** @param {string} letter */
export const type = (letter) => edit((letters) => [...letters, letter]);

export const rubOut = () => edit((letters) => letters.slice(0, -1));

/** Turns the last letter into the next of its cycle, as は, ば, ぱ. @param {string} cycles */
export const changeLast = (cycles) =>
  edit((letters) => {
    const cycle = cycles.split(" ").find((each) => each.includes(letters.at(-1) ?? " "));
    return cycle ? [...letters.slice(0, -1), cycle[(cycle.indexOf(letters.at(-1) ?? "") + 1) % cycle.length]] : letters;
  });
