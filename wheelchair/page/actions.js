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

export const closeSheet = () => update({ sheet: null, following: true });

export const planRoutes = attempt(async (/** @type {Point} */ { lat, lon }) => {
  if (!state.position?.here) throw new Error("Routes start from your position, and there is no GPS fix.");
  const answer = await ask("POST", "/routes", { to: { lat, lon } });
  update({ sheet: { name: "routes", answer, chosen: 0 }, following: false, notice: null });
});

/** @param {number} chosen */
export function chooseRoute(chosen) {
  if (state.sheet?.name === "routes") update({ sheet: { ...state.sheet, chosen } });
}

/** The relaxed limits go with this trip's requests only. The rider's profile stays as it is. */
export const acceptOnce = attempt(async (/** @type {Answer} */ { from, to, accept, blocked_by }) => {
  const limits = accept ?? {};
  const answer = await ask("POST", "/routes", { from, to, limits });
  update({ sheet: { name: "routes", answer, chosen: 0, accepted: { limits, blockers: blocked_by } } });
});

export const startRide = attempt(async (/** @type {RoutesSheet} */ { answer, chosen, accepted }) => {
  const ride = await ask("POST", "/ride", { from: answer.from, to: answer.to, limits: accepted?.limits, choice: chosen });
  update({ ride, sheet: null, following: true });
});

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
