// The first screen: the map, Where to, Toilet, Home and Report.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { goHome, openSearch, showNearest } from "../actions/finding.js";
import { beginReport } from "../actions/posting.js";
import { dismissNotices, endRide } from "../actions/routing.js";
import { open } from "../actions/sheets.js";
import { zoomBy } from "../map/handle.js";
import { update } from "../state.js";
import { t } from "../text.js";
import { pager, undoButton } from "./frame.js";
import { button, chip, hasRoom } from "./parts.js";
import { battery, credit, oldData, remarks, troubles } from "./trouble.js";

const LOCK_KEYS = [2, 1, 3]; // not in their order, so that a wipe does not unlock it

export const menuButton = () => button(t("Menu"), "menu", () => open({ name: "menu" }), "lesser");
export const reportButton = () => button(t("Report"), "warning", beginReport, "report");

/** @param {State} state */
export const zoomButtons = ({ canDrawMap, setup }) =>
  canDrawMap && setup?.map
    ? html`<div class="pair">${button(t("Zoom in"), "plus", () => zoomBy(1), "bare lesser")}${button(t("Zoom out"), "minus", () => zoomBy(-1), "bare lesser")}</div>`
    : nothing;

/** @param {Notice | null} notice */
export const noticeWithButtons = (notice) =>
  notice
    ? html`<div class="notice">
        <p role="alert">${notice.text}</p>
        ${notice.addDetails && button(t("Details"), "edit", notice.addDetails)}${notice.undo && undoButton()}
      </div>`
    : nothing;

/** In the rain lock, these are the only controls. @type {(lock: number, state: State) => Partial<Parts>} */
export const locked = (lock, state) => ({
  bar: LOCK_KEYS.map((key) => button(String(key), "lock", () => update({ lock: key !== lock + 1 ? 0 : key === LOCK_KEYS.length ? null : key }), "", key <= lock)),
  rail: pager(state),
  foot: nothing,
});

export const lockHint = () => chip("rain", t("Rain lock. Press a switch, or touch 1, 2, 3."), "problem");

/** @type {(state: State) => Parts} */
export function home(state) {
  const { setup, lock, notice, following } = state;
  return {
    title: t("Map"),
    look: "main",
    content: html`${lock === null ? noticeWithButtons(notice) : lockHint()} ${chip("warning", setup?.notices[0], "problem")} ${troubles(state)}
      <div class="chips">${battery(state)}${remarks(state)}${oldData(state)}</div>
      <div class="window">${following || lock !== null ? nothing : button(t("Centre"), "locate", () => update({ following: true }), "lesser")}</div>
      ${hasRoom(state) ? nothing : credit(state)}`,
    ...(lock === null ? { bar: [hasRoom(state) ? credit(state) : nothing, bar(state)], rail: [menuButton(), zoomButtons(state), pager(state)], foot: reportButton() } : locked(lock, state)),
  };
}

/** @type {View} */
function bar({ setup, position }) {
  if (setup?.notices.length) return button(t("Got it"), "yes", dismissNotices, "primary");
  if (position?.resuming) return button(t("Stop"), "close", endRide);
  if (!setup?.map) return button(t("Get a map"), "download", () => open({ name: "maps" }), "primary wide");
  return [
    button(t("Where to"), "search", openSearch, "primary wide"),
    button(t("Toilet"), "toilet", () => showNearest("toilet")),
    button(t("Home"), "home", goHome),
  ];
}
