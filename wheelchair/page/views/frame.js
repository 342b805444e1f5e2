// Every screen is laid out alike: a title, pages of content, a bar along the foot, and a rail on the rider's side.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { back, undo } from "../actions/sheets.js";
import { stopTyping } from "../actions/typing.js";
import { turnPage } from "../input/paging.js";
import { update } from "../state.js";
import { t } from "../text.js";
import { keyboard } from "./keyboard.js";
import { button, symbol } from "./parts.js";

/** @param {() => unknown} [action] */
export const backButton = (action = back) => button(t("Back"), "previous", action, "back");

export const undoButton = () => button(t("Undo"), "undo", undo);

/** @param {State} state */
export const pager = ({ page, pages }) =>
  pages > 1
    ? html`<button class="pager" aria-label=${t("More, page {page}/{pages}", { page: page + 1, pages })} @click=${turnPage}>
        <b>${page + 1}/${pages}</b>${symbol("next")}
      </button>`
    : nothing;

/** @type {(parts: Parts, state: State) => unknown} */
export function frame({ title, symbol: symbolName, aside, look = "sheet", content, bar, rail, submit, foot = backButton() }, state) {
  const { notice, rider, connected, isDwellPaused } = state;
  const isTyping = Boolean(state.keyboard);
  const told = look !== "main" && (notice?.text ?? (!connected && look === "sheet" && state.sheet?.name !== "waiting" && t("The navigator is restarting…")));
  const sides = look === "main" ? [rail, foot] : [submit, rail, look === "sheet" && notice?.undo ? undoButton() : nothing, pager(state), foot];
  const typing = submit ? [submit, button(t("Back"), "previous", back, "back bare lesser")] : [button(t("Done"), "yes", stopTyping, "primary back"), pager(state)];
  const pause = () => button(isDwellPaused ? t("Resume dwell") : t("Pause dwell"), isDwellPaused ? "dwell" : "pause", () => update({ isDwellPaused: !isDwellPaused }), "pause bare");
  return html`<div class="frame ${look} ${isTyping ? "typing" : ""}">
    <header>
      <h1 tabindex="-1" class=${look !== "sheet" || (isTyping && !submit) ? "unseen" : ""}>
        ${symbolName && symbol(symbolName)}<span>${title}</span>${aside && !told ? html`<small>${aside}</small>` : nothing}
      </h1>
      <div role="status">${told ? html`<p class="notice">${told}</p>` : nothing}</div>
      ${rider?.input === "dwell" ? pause() : nothing}
    </header>
    <div class="pages"><div class="flow">${content}</div></div>
    <div class="bar">${isTyping ? nothing : bar}</div>
    ${isTyping ? keyboard(state) : nothing}
    <div class="rail">${isTyping ? typing : sides}</div>
  </div>`;
}
