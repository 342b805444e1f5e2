// The on-screen keyboard. A kana takes two touches, its row and then itself, so that none needs a flick or timing.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { changeKeyboard, changeLast, rubOut, type } from "../actions/typing.js";
import { t } from "../text.js";
import { button, isUpright } from "./parts.js";

/** Upright, a row holds five keys, and QWERTY would be no help. @returns {Layout[]} */
function latin() {
  const letters = isUpright() ? "abcdefghijklmnopqrstuvwxyz" : "qwertyuiopasdfghjklzxcvbnm";
  const pages = { abc: letters, ABC: letters.toUpperCase(), "1+": "1234567890+-.,@#!?&'/:_*()", "$%": '"$%;<=>[\\]^`{|}~' };
  return Object.entries(pages).map(([name, keys]) => ({ name, keys: [...keys] }));
}

/** @type {(text: string, action: () => unknown, look?: string, label?: string) => unknown} */
const key = (text, action, look = "", label = undefined) =>
  html`<button class=${look} aria-label=${label ?? nothing} @click=${() => action()}><b>${text}</b></button>`;

/** @type {View} */
export function keyboard({ keyboard: now, wording }) {
  if (!now) return nothing;
  const layouts = [...wording.keyboards, ...latin()];
  const [{ keys, change, cycles = "" }, next] = [0, 1].map((ahead) => /** @type {Layout} */ (layouts.at((now.layout + ahead) % layouts.length)));
  const opened = [...(now.group ?? "")].map((letter) => key(letter, () => type(letter), "opened"));
  const letters = keys.map((each) => key([...each][0], () => ([...each].length > 1 ? changeKeyboard({ group: each }) : type(each))));
  const tools = [
    button(t("Space"), "space", () => type(" "), "bare tool"),
    key(next.name, () => changeKeyboard({ layout: now.layout + 1, group: null }), "tool word"),
    button(t("Delete"), "erase", rubOut, "bare tool"),
  ];
  if (!change) return html`<div class="keyboard" role="group" aria-label=${t("Keyboard")}>${letters}${tools}</div>`;
  return html`<div class="keyboard grouped" role="group" aria-label=${t("Keyboard")}>
    ${opened}${letters}${key(change, () => changeLast(cycles), "tool word")}${tools}
  </div>`;
}
