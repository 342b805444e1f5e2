// The ride: the next move, the next trouble, and what is left.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { endRide } from "../actions.js";
import { distance, duration } from "../format.js";
import { button, symbol } from "./parts.js";

const WARN_WITHIN_M = 60;
const PASSED_M = 3;

/**
 * @param {Ride} ride
 * @param {Guidance} guidance
 * @param {string | null} problem
 */
export function riding(ride, guidance, problem) {
  const arrived = guidance.state === "arrived";
  const doubt = problem ?? (guidance.state === "unsure" ? "Not sure that you are on the route" : null);
  const asides = [...(doubt ? [doubt] : []), ...ahead(ride, guidance)].slice(0, 2);
  return html`
    <section class="guidance" aria-label="Guidance">
      ${move(ride, guidance)} ${asides.map((text) => html`<p class="aside" role="status">${symbol("warning")}${text}</p>`)}
    </section>
    <div class="progress">
      ${arrived ? button("Done", "yes", endRide, "primary") : button("Stop", "close", endRide)}
      ${arrived || guidance.state === "blocked"
        ? nothing
        : html`<p><b>${duration(guidance.remaining_s)}</b>${distance(guidance.remaining_m)}</p>`}
    </div>
  `;
}

/**
 * @param {Ride} ride
 * @param {Guidance} guidance
 */
function move(ride, { state, next, next_in_m, along_m }) {
  /** @type {(symbolName: string, title: string, text: string) => unknown} */
  const card = (symbolName, title, text) =>
    html`<div class="move ${state}">${symbol(symbolName)}<p><b>${title}</b><span aria-live="polite">${text}</span></p></div>`;
  if (state === "arrived") return card("arrive", "You have arrived", "");
  if (state === "blocked") return card("obstacle", "No way round", ride.blocked_by.map(({ text }) => text).join(". "));
  if (state === "off-route") return card("warning", "Off the route", "Looking for a new one");
  // A route's first instruction has no move before it, so it is shown until the chair has set off.
  const first = ride.route.properties.steps[0];
  if (along_m < Math.min(5, first.distance_m / 2)) return card(first.turn, "Now", first.instruction);
  return card(next.way === "lift" ? "lift" : next.turn, next_in_m < 5 ? "Now" : distance(next_in_m), next.instruction);
}

/**
 * The gravest trouble ahead and the nearest, so that a long stretch of one cannot hide a railway crossing.
 * What is merely unknown was summed up before the ride, and is not repeated.
 * @param {Ride} ride
 * @param {Guidance} guidance
 */
function ahead({ route }, { along_m, state }) {
  const gravestFirst = route.properties.warnings
    .filter(({ kind }) => !kind.startsWith("unknown_") && (state !== "arrived" || kind === "last_metres"))
    .flatMap(({ text, each, spans_m }) => spans_m.map(([from, to]) => ({ text: each ?? text, to, in_m: from - along_m })))
    .filter(({ to, in_m }) => state !== "blocked" && to + PASSED_M >= along_m && in_m <= WARN_WITHIN_M);
  const toCome = gravestFirst.filter(({ in_m }) => in_m > -PASSED_M).sort((one, other) => one.in_m - other.in_m);
  const shown = [...new Set([toCome[0], gravestFirst[0]])].filter(Boolean);
  return shown.map(({ text, in_m }) => (in_m < 5 ? text : `In ${distance(in_m)}: ${text}`));
}
