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
