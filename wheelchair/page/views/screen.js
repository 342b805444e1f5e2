// The whole screen: what lies over the map in each state.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { dismissNotices, endRide } from "../actions.js";
import { goHome, search, showNearest } from "../finding.js";
import { zoomBy } from "../map/map.js";
import { beginReport } from "../posting.js";
import { update } from "../state.js";
import { cameraSheet, editorSheet, genreSheet, pickSheet } from "./editor.js";
import { button } from "./parts.js";
import { peopleSheet, personSheet } from "./people.js";
import { placeSheet, searchSheet, wishesSheet } from "./places.js";
import { postSheet } from "./post.js";
import { reportSheet } from "./report.js";
import { riding } from "./riding.js";
import { routesSheet } from "./routes.js";
import { flagSheet, freshness, sharingSheet } from "./sharing.js";
import { trouble } from "./trouble.js";

/**
 * @param {State} state
 * @param {{main: View, account?: (sheet: AccountSheet, state: State) => unknown}} own what the community page has of its own
 */
export function screen(state, own = { main }) {
  const { sheet, setup } = state;
  const covering = sheet?.name === "account" ? own.account?.(sheet, state) : sheet && wholeScreen(sheet, state);
  if (covering) return html`${covering}${notice(state)}`;
  return html`
    ${sheet?.name === "routes" ? routesSheet(sheet) : nothing}
    ${sheet?.name === "pick" ? pickSheet(sheet.draft) : nothing} ${sheet ? nothing : own.main(state)}
    <nav class="controls" aria-label="Map">
      ${button("Zoom in", "plus", () => zoomBy(1), "bare")} ${button("Zoom out", "minus", () => zoomBy(-1), "bare")}
      ${sheet || state.following || state.visitor ? nothing : button("Centre", "locate", () => update({ following: true }), "centre")}
      ${sheet ? nothing : button("Report", "warning", beginReport, "report")}
    </nav>
    ${notice(state)}
    <footer>
      ${setup?.demo && html`<b>${setup.demo}</b>`} ${state.position?.recording ? html`<b>Recording</b>` : nothing}
      ${state.sync?.hub ? html`<b class="charge">${freshness(state.sync)}</b>` : nothing}
      ${state.chair && charge(state.chair)} ${setup?.map?.credits.join(" · ")}
    </footer>
  `;
}

/**
 * @param {Sheet} sheet
 * @param {State} state
 */
function wholeScreen(sheet, state) {
  if (sheet.name === "search") return searchSheet(sheet, state);
  if (sheet.name === "place") return placeSheet(sheet, state);
  if (sheet.name === "wishes") return wishesSheet(state);
  if (sheet.name === "people") return peopleSheet(sheet);
  if (sheet.name === "person") return personSheet(sheet);
  if (sheet.name === "sharing") return sharingSheet(sheet, state);
  if (sheet.name === "flag") return flagSheet(sheet.post);
  if (sheet.name === "report") return reportSheet(sheet.place);
  if (sheet.name === "post") return postSheet(sheet);
  if (sheet.name === "editor") return editorSheet(sheet.draft);
  if (sheet.name === "genre") return genreSheet(sheet.draft);
  return sheet.name === "camera" ? cameraSheet(sheet.draft) : null;
}

/** @type {View} */
function main(state) {
  const { ride, guidance, speech, position, setup } = state;
  const problem = trouble(state);
  if (ride && guidance?.ride === ride.version) return riding(ride, guidance, speech, problem);
  if (ride || !setup) return problem && html`<p class="banner problem" role="status">${problem}</p>`;
  const text = setup.notices[0] ?? problem;
  return html`${text ? html`<p class="banner problem" role="status">${text}</p>` : html`<p class="banner hint">Touch the map where you want to go</p>`}
    <div class="progress">
      ${setup.notices.length ? button("Got it", "yes", dismissNotices, "primary") : nothing}
      ${position?.resuming ? button("Stop", "close", endRide) : nothing}
      ${setup.map && !setup.notices.length && !position?.resuming
        ? html`${button("Where to", "search", () => search(""), "primary")} ${button("Toilet", "toilet", () => showNearest("toilet"))}
          ${button("Home", "home", goHome)}`
        : nothing}
    </div>`;
}

/** @param {Chair} chair */
const charge = ({ state, battery_pct }) =>
  html`<b class="charge">${battery_pct === null ? "" : `Battery ${battery_pct}%`}${state === "silent" ? " No chair data" : ""}</b>`;

/** @type {View} */
const notice = ({ notice }) =>
  html`<div role="status">
    ${notice
      ? html`<div class="notice">
          <p>${notice.text}</p>
          ${notice.addDetails && button("Details", "edit", notice.addDetails)} ${notice.undo && button("Undo", "undo", notice.undo)}
        </div>`
      : nothing}
  </div>`;
