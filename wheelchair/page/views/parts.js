// lit-html writes every value as text, so a stranger's comment or a street's name cannot become markup.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { startTyping } from "../actions/typing.js";
import { state } from "../state.js";
import { BADGES, SYMBOLS } from "../symbols.js";
import { t } from "../text.js";

export const isUpright = () => innerHeight > innerWidth;

/** Whether the bar has room for more than its buttons. @param {State} state */
export const hasRoom = ({ rider }) => rider?.text_pct === 100 && rider.control_mm === 20 && !isUpright();

/** @param {string} name */
export const symbol = (name) => html`<svg class="symbol" viewBox="0 0 24 24" aria-hidden="true"><path d=${SYMBOLS[name]} /></svg>`;

/** An icon as the map draws it. @type {(badgeName: string, symbolName: string) => unknown} */
export function badge(badgeName, symbolName) {
  const { shape, fill, ink, lowered = 0, scale = 0.8 } = BADGES[badgeName];
  return html`<svg class="badge" viewBox="0 0 44 44" aria-hidden="true" stroke=${ink}>
    <path d=${shape} fill=${fill} stroke-width="1.5" />
    <path d=${SYMBOLS[symbolName]} transform="translate(${22 - 12 * scale} ${22 - 12 * scale + lowered}) scale(${scale})" stroke-width=${2.3 / scale} />
  </svg>`;
}

/** The control stays pressed until the daemon has answered. @param {() => unknown} action */
const pressing = (action) => async (/** @type {{currentTarget: HTMLElement}} */ { currentTarget: control }) => {
  control.toggleAttribute("data-busy", true);
  await action();
  control.toggleAttribute("data-busy", false);
};

/** A symbol's name, or a drawing. @param {unknown} picture */
const drawn = (picture) => (typeof picture === "string" ? symbol(picture) : picture);

/**
 * @param {string} label
 * @param {unknown} picture
 * @param {() => unknown} action
 * @param {string} [look] CSS classes; `bare` keeps the label for screen readers only
 * @param {boolean} [isOn] of a button that is a choice
 */
export const button = (label, picture, action, look = "", isOn = undefined) =>
  html`<button class=${look} aria-pressed=${isOn ?? nothing} aria-label=${look.includes("bare") ? label : nothing} @click=${pressing(action)}>
    ${drawn(picture)}${look.includes("bare") ? nothing : html`<b>${label}</b>`}
  </button>`;

/**
 * One of a list, with a second line. It is no <button>, since a browser will not carry one on to the next page.
 * @type {(picture: unknown, title: string, more: unknown, action: () => unknown, isOn?: boolean) => unknown}
 */
export const row = (picture, title, more, action, isOn = undefined) =>
  html`<div class="row" role="button" tabindex="0" aria-pressed=${isOn ?? nothing} @click=${pressing(action)}>
    ${drawn(picture)}<span><b>${title}</b>${more ? html`<small>${more}</small>` : nothing}</span>
  </div>`;

/** @type {(title: string, isOn: boolean, set: (isOn: boolean) => unknown, more?: string) => unknown} */
export const checkbox = (title, isOn, set, more = "") => row(isOn ? "ticked" : "unticked", title, more, () => set(!isOn), isOn);

/** @param {unknown[]} buttons */
export const tiles = (...buttons) => html`<div class="tiles">${buttons}</div>`;

/** @param {unknown[]} found */
export const rows = (...found) => html`<div class="rows">${found}</div>`;

/** @type {(picture: unknown, text: string, look?: string) => unknown} */
export const line = (picture, text, look = "") => html`<li class=${look}>${drawn(picture)}<span>${text}</span></li>`;

/** @param {unknown[]} found */
export const lines = (...found) => html`<ul>${found}</ul>`;

/** What is false or empty leaves no gap. @type {(text: unknown, look?: string) => unknown} */
export const paragraph = (text, look = "") => (text ? html`<p class=${look}>${text}</p>` : nothing);

/** A remark over the map. @type {(symbolName: string, text: unknown, look?: string) => unknown} */
export const chip = (symbolName, text, look = "") =>
  text ? html`<p class="chip ${look}" role=${/problem|grave|urgent/.test(look) ? "alert" : nothing}>${symbol(symbolName)}<span>${text}</span></p>` : nothing;

/** @type {(id: string, label: string, value: string, typed: (text: string) => unknown, kind?: {type?: string, most?: number}) => unknown} */
export function field(id, label, value, typed, { type = "text", most = 200 } = {}) {
  const changed = (/** @type {{target: HTMLInputElement}} */ { target }) => typed(target.value);
  const [mode, begin] = [state.visitor ? nothing : "none", () => state.keyboard || startTyping(id)];
  return html`<div class="field ${type} ${state.keyboard?.field === id ? "typed" : ""}">
    <label for=${id}>${label}</label>
    ${type === "lines"
      ? html`<textarea id=${id} maxlength=${most} inputmode=${mode} .value=${value} @input=${changed} @click=${begin}></textarea>`
      : html`<input id=${id} type=${type} maxlength=${most} inputmode=${mode} autocomplete="off" spellcheck="false"
          placeholder=${type === "search" ? label : nothing} .value=${value} @input=${changed} @click=${begin} />`}
  </div>`;
}

/** @type {(shown: string, step: (steps: number) => unknown) => unknown} */
export const stepper = (shown, step) =>
  html`<div class="stepper">
    ${button(t("Less"), "minus", () => step(-1), "bare")}<output>${shown}</output>${button(t("Greater"), "plus", () => step(1), "bare")}
  </div>`;

/** A button that asks the system for a file. @type {(label: string, accept: string, take: (file: File | undefined) => unknown) => unknown} */
export function fileButton(label, accept, take) {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept, onchange: () => take(chooser.files?.[0]) });
  return button(label, "file", () => chooser.click());
}

/** Photos come after their post, and a moderator may have removed one. @type {(url: string, text: string, look?: string) => unknown} */
export function picture(url, text, look = "") {
  const hide = (/** @type {{type: string, target: HTMLElement}} */ { type, target }) => (target.hidden = type === "error");
  return html`<img class=${look} src=${url} alt=${text} @error=${hide} @load=${hide} />`;
}
