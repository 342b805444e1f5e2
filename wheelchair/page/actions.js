// What the rider can do with routes and rides.

import { ask } from "./daemon.js";
import { state, update } from "./state.js";

const NOTICE_MS = 7000;
const UNDO_MS = 20000;

/**
 * @param {string} text
 * @param {() => void} [undo]
 * @param {() => void} [addDetails]
 */
export function notify(text, undo, addDetails) {
  const notice = { text, undo, addDetails };
  update({ notice });
  setTimeout(() => state.notice === notice && update({ notice: null }), undo ? UNDO_MS : NOTICE_MS);
}

/**
 * Shows a refusal to the rider, and ignores a second touch while the first is being answered.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<void>} action
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function attempt(action) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    await action(...given).catch((/** @type {Error} */ error) => notify(error.message));
    busy = false;
  };
}

export const closeSheet = () => update({ sheet: null, following: true, stops: [] });

export const planRoutes = attempt(async (/** @type {Point & {name?: string}} */ { lat, lon, name }) => {
  const { visitor } = state;
  if (visitor) return planFor(visitor, { lat, lon, name: name ?? "" });
  if (!state.position?.here) throw new Error("Routes start from your position, and there is no GPS fix.");
  const answer = await ask("POST", "/routes", { to: { lat, lon }, via: state.stops });
  update({ sheet: { name: "routes", answer, chosen: 0, title: name }, following: false, notice: null });
});

/** A visitor has no position, so they give the end and then the start. @type {(visitor: Visitor, point: Saved) => Promise<void>} */
async function planFor({ end, ...visitor }, { name, ...point }) {
  if (!end) return update({ visitor: { ...visitor, end: { ...point, name } }, sheet: null, notice: null });
  update({ visitor: { ...visitor, end: null } });
  const answer = await ask("POST", "/routes", { from: point, to: end, via: state.stops });
  update({ sheet: { name: "routes", answer, chosen: 0, title: end.name }, notice: null });
}

/** @param {number} chosen */
export function chooseRoute(chosen) {
  if (state.sheet?.name === "routes") update({ sheet: { ...state.sheet, chosen } });
}

/** The relaxed limits go with this trip's requests only. The rider's profile stays as it is. */
export const acceptOnce = attempt(async (/** @type {RoutesSheet} */ { answer: { from, to, via, accept, blocked_by }, title, accepted }) => {
  const limits = { ...accepted?.limits, ...accept };
  const answer = await ask("POST", "/routes", { from, to, via, limits });
  const blockers = [...(accepted?.blockers ?? []), ...blocked_by];
  update({ sheet: { name: "routes", answer, chosen: 0, title, accepted: { limits, blockers } } });
});

export const startRide = attempt(async (/** @type {RoutesSheet} */ { answer: { from, to, via }, chosen, title, accepted }) => {
  const ride = await ask("POST", "/ride", { from, to: { ...to, name: title }, via, limits: accepted?.limits, choice: chosen });
  update({ ride, sheet: null, following: true, stops: [] });
});

export const goOn = attempt(() => ask("POST", "/ride/next"));

export const endRide = attempt(async () => {
  const to = state.guidance?.state === "arrived" ? undefined : state.ride?.to;
  await ask("DELETE", "/ride");
  if (to) notify("Guidance stopped.", () => planRoutes(to));
});

export const repeat = attempt(() => ask("POST", "/speech/repeat"));
export const mute = attempt((/** @type {boolean} */ muted) => ask("PUT", "/speech", { muted }));
export const answer = attempt((/** @type {string | null} */ value) => ask("POST", "/ride/answer", { value }));
export const dismissNotices = attempt(() => ask("DELETE", "/notices"));

export const record = attempt(async (/** @type {boolean} */ recording) => {
  await ask("PUT", "/track", { recording });
  notify(recording ? "Recording your track, on this chair only." : "The track is saved.");
});
