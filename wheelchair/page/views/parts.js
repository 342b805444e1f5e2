// lit-html writes every value as text, so a stranger's comment or a street's name cannot become markup.

import { html } from "/page/vendor/lit-html/lit-html.js";
import { SYMBOLS } from "../symbols.js";

/** @param {string} name */
export const symbol = (name) => html`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${SYMBOLS[name]} /></svg>`;

/**
 * @param {string} label
 * @param {string} symbolName
 * @param {() => unknown} action
 * @param {string} [look] CSS classes; `bare` keeps the label for screen readers only
 */
export const button = (label, symbolName, action, look = "") =>
  html`<button class=${look} @click=${() => action()}>${symbol(symbolName)}<span>${label}</span></button>`;

/** @type {(label: string, symbolName: string, action: () => unknown, isOn: boolean, look?: string) => unknown} */
export const toggle = (label, symbolName, action, isOn, look = "") =>
  html`<button class=${look} aria-pressed=${isOn} @click=${() => action()}>${symbol(symbolName)}<span>${label}</span></button>`;

/** @type {(symbolName: string, text: string, look?: string) => unknown} */
export const line = (symbolName, text, look = "") => html`<li class=${look}>${symbol(symbolName)}${text}</li>`;

/** Pages through the details, and starts again after the last, so that reading them needs no drag. */
export function turnPage() {
  const list = /** @type {HTMLElement} */ (document.querySelector(".details"));
  const atEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
  list.scrollTop = atEnd ? 0 : list.scrollTop + 0.8 * list.clientHeight;
}

/** One of a list, with a second line in smaller letters. @type {(symbolName: string, title: string, more: string, action: () => unknown) => unknown} */
export const row = (symbolName, title, more, action) =>
  html`<button class="row" @click=${() => action()}>${symbol(symbolName)}<span><b>${title}</b>${more && html`<small>${more}</small>`}</span></button>`;

/** @type {(question: string, words: string, typed: (words: string) => unknown) => unknown} */
export const searchBox = (question, words, typed) =>
  html`<input type="search" maxlength="200" aria-label=${question} placeholder=${question} .value=${words}
    @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => typed(target.value)} />`;
