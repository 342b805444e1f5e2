// What the rider can do with routes and rides.

import { ask } from "../daemon.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { amend, attempt, closeSheets, notify, open, show } from "./sheets.js";
import { withPin } from "./tailoring.js";

export function checkFix() {
  if (!state.visitor && !state.position?.here) throw new Error(t("Routes start from your position, and there is no GPS fix."));
}

/** @param {Omit<RoutesSheet, "name" | "chosen">} found */
export const offer = (found) => (state.sheet?.name === "routes" ? show : open)({ name: "routes", chosen: 0, ...found });

export const planRoutes = attempt(async (/** @type {Point & {name?: string}} */ { lat, lon, name = "" }) => {
  checkFix();
  const { visitor, stops: via } = state;
  if (!visitor) return offer({ answer: await ask("POST", "/routes", { to: { lat, lon }, via }), title: name });
  // A visitor has no position, so they give the end and then the start.
  const { end } = visitor;
  update({ visitor: { ...visitor, end: end ? null : { lat, lon, name } }, sheet: null, trail: [], notice: null });
  if (end) offer({ answer: await ask("POST", "/routes", { from: { lat, lon }, to: end, via }), title: end.name });
});

/** @param {number} chosen */
export const chooseRoute = (chosen) => amend("routes", { chosen });

/** The relaxed limits go with this trip's requests only. The rider's own stay as they are. @param {RoutesSheet} sheet */
export const acceptOnce = ({ answer: { from, to, via, accept, blocked_by }, title, accepted }) =>
  withPin(async (pin) => {
    const limits = { ...accepted?.limits, ...accept };
    const answer = await ask("POST", "/routes", { from, to, via, limits });
    offer({ answer, title, accepted: { limits, pin, blockers: [...(accepted?.blockers ?? []), ...blocked_by] } });
  });

export const startRide = attempt(async (/** @type {RoutesSheet} */ { answer: { from, to, via }, chosen, title, accepted }) => {
  const ride = await ask("POST", "/ride", { from, to: { ...to, name: title }, via, limits: accepted?.limits, pin: accepted?.pin, choice: chosen });
  update({ ride });
  closeSheets();
});

export const goOn = attempt(() => ask("POST", "/ride/next"));

const resumeRide = attempt(async () => {
  await ask("POST", "/ride/resume");
  closeSheets();
});

export const endRide = attempt(async () => {
  const isOver = state.guidance?.state === "arrived" && !state.guidance.later_stops;
  await ask("DELETE", "/ride");
  if (!isOver) notify(t("Guidance stopped."), resumeRide);
});

export const repeat = attempt(() => ask("POST", "/speech/repeat"));
export const mute = attempt((/** @type {boolean} */ muted) => ask("PUT", "/speech", { muted }));
export const dismissNotices = attempt(() => ask("DELETE", "/notices"));

export const record = attempt(async (/** @type {boolean} */ recording) => {
  await ask("PUT", "/track", { recording });
  notify(recording ? t("Recording your track, on this chair only.") : t("The track is saved."));
});

export const openHelp = attempt(async () => open({ name: "help", found: await ask("GET", "/whereabouts").catch(() => null) }));

/** Keeps the words in step with the chair, and with a fix that comes back. */
export const refreshHelp = attempt(async () => {
  const found = state.sheet?.name === "help" && (await ask("GET", "/whereabouts").catch(() => null));
  if (found) amend("help", { found });
});
