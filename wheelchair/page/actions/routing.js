// What the rider can do with routes and rides.

import { ask } from "../daemon.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { amend, attempt, back, closeSheets, notify, open, openWhenReady, show } from "./sheets.js";
import { withPin } from "./tailoring.js";

export function checkFix() {
  if (!state.visitor && !state.position?.here) throw new Error(t("Routes start from your position, and there is no GPS fix."));
}

/** @param {() => Promise<Omit<RoutesSheet, "name" | "chosen">>} finding */
export const offer = (finding) => openWhenReady(async () => ({ name: "routes", chosen: 0, ...(await finding()) }), state.sheet?.name === "routes" ? show : open);

export const planRoutes = attempt(async (/** @type {Point & {name?: string}} */ { lat, lon, name = "" }) => {
  checkFix();
  const { visitor, stops: via } = state;
  if (!visitor) return offer(async () => ({ answer: await ask("POST", "/routes", { to: { lat, lon }, via }), title: name }));
  // A visitor has no position, so they give the end and then the start.
  const { end } = visitor;
  update({ visitor: { ...visitor, end: end ? null : { lat, lon, name } }, sheet: null, trail: [], turn: state.turn + 1, notice: null });
  if (end) await offer(async () => ({ answer: await ask("POST", "/routes", { from: { lat, lon }, to: end, via }), title: end.name }));
});

/** @param {number} chosen */
export const chooseRoute = (chosen) => amend("routes", { chosen });

/** The relaxed limits go with this trip's requests only. The rider's own stay as they are. @param {RoutesSheet} sheet */
export const acceptOnce = ({ answer: { from, to, via, accept, blocked_by }, title, accepted }) =>
  withPin((pin) => {
    const [limits, blockers] = [{ ...accepted?.limits, ...accept }, [...(accepted?.blockers ?? []), ...blocked_by]];
    return offer(async () => ({ answer: await ask("POST", "/routes", { from, to, via, limits }), title, accepted: { limits, pin, blockers } }));
  });

export const startRide = attempt(async (/** @type {RoutesSheet} */ { answer: { from, to, via, features }, chosen, title, accepted, nearest }) => {
  const trip = { from, to: { ...to, name: title }, via, limits: accepted?.limits };
  const replaces = state.ride && !isOver();
  try {
    update({ ride: await ask("POST", "/ride", { ...trip, pin: accepted?.pin, choice: chosen, distance_m: features[chosen].properties.distance_m }) });
  } catch (error) {
    if (state.sheet?.name === "details") back();
    await offer(async () => ({ answer: await ask("POST", "/routes", trip), title, accepted, nearest }));
    throw error;
  }
  closeSheets();
  if (replaces) notify(t("The last ride is replaced."), resumeRide);
});

export const goOn = attempt(async () => {
  const skips = state.guidance?.state !== "arrived";
  await ask("POST", "/ride/next");
  if (skips) notify(t("The stop is skipped."), resumeRide);
});

const isOver = () => state.guidance?.state === "arrived" && !state.guidance.later_stops;

const resumeRide = attempt(async () => {
  await ask("POST", "/ride/resume");
  closeSheets();
});

export const endRide = attempt(async () => {
  const wasOver = isOver();
  await ask("DELETE", "/ride");
  if (!wasOver) notify(t("Guidance stopped."), resumeRide);
});

export const repeat = attempt(() => ask("POST", "/speech/repeat"));
export const mute = attempt((/** @type {boolean} */ muted) => ask("PUT", "/speech", { muted }));
export const dismissNotices = attempt(() => ask("DELETE", "/notices"));

export const record = attempt(async (/** @type {boolean} */ recording) => {
  await ask("PUT", "/track", { recording });
  notify(recording ? t("Recording your track, on this chair only.") : t("The track is saved."));
});

export function openHelp() {
  open({ name: "help", words: [] });
  return refreshHelp();
}

/** Keeps the words in step with the chair, and with a fix that comes back. */
export const refreshHelp = attempt(async () => {
  if (state.sheet?.name === "help") amend("help", await ask("GET", "/whereabouts").then(({ words }) => ({ words }), () => ({})));
});
