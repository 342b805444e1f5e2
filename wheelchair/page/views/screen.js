// The whole screen: what lies over the map in each state.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { beginReport } from "../actions.js";
import { zoomBy } from "../map/map.js";
import { update } from "../state.js";
import { button } from "./parts.js";
import { postSheet } from "./post.js";
import { reportSheet } from "./report.js";
import { riding } from "./riding.js";
import { routesSheet } from "./routes.js";
import { trouble } from "./trouble.js";

/** @type {View} */
export function screen(state) {
  const { sheet, setup } = state;
  if (sheet?.name === "report") return html`${reportSheet(sheet.place)}${notice(state)}`;
  return html`
    ${sheet?.name === "routes" ? routesSheet(sheet) : nothing}
    ${sheet?.name === "post" ? postSheet(sheet.post) : nothing} ${sheet ? nothing : main(state)}
    <nav class="controls" aria-label="Map">
      ${button("Zoom in", "plus", () => zoomBy(1), "bare")} ${button("Zoom out", "minus", () => zoomBy(-1), "bare")}
      ${sheet || state.following ? nothing : button("Centre", "locate", () => update({ following: true }), "centre")}
      ${sheet ? nothing : button("Report", "warning", beginReport, "report")}
    </nav>
    ${notice(state)}
    <footer>${setup?.demo ? html`<b>${setup.demo}</b>` : nothing} ${setup?.map?.credits.join(" · ")}</footer>
  `;
}

/** @type {View} */
function main(state) {
  const { ride, guidance } = state;
  const problem = trouble(state);
  if (ride && guidance?.ride === ride.version) return riding(ride, guidance, problem);
  if (problem) return html`<p class="banner problem" role="status">${problem}</p>`;
  return ride || !state.setup ? nothing : html`<p class="banner hint">Touch the map where you want to go</p>`;
}

/** @type {View} */
const notice = ({ notice }) =>
  html`<div role="status">
    ${notice
      ? html`<div class="notice"><p>${notice.text}</p>${notice.undo ? button("Undo", "undo", notice.undo) : nothing}</div>`
      : nothing}
  </div>`;
