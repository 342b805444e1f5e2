// The ride: the next move, the next trouble, what was said, and what is left.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { answer, endRide, goOn, mute, repeat } from "../actions.js";
import { distance, duration } from "../format.js";
import { BARRIERS } from "../genres.js";
import { button, symbol } from "./parts.js";

const WARN_WITHIN_M = 60;
const PASSED_M = 3;

/**
 * @param {Ride} ride
 * @param {Guidance} guidance
 * @param {Speech | null} speech
 * @param {string | null} problem
 */
export function riding(ride, guidance, speech, problem) {
  const arrived = guidance.state === "arrived";
  const doubt = problem ?? (guidance.state === "unsure" ? "Not sure that you are on the route" : null);
  const asides = [...(doubt ? [doubt] : []), ...ahead(ride, guidance)].slice(0, 2);
  const isUnderWay = !["arrived", "blocked", "paused"].includes(guidance.state);
  return html`
    <section class="guidance" aria-label="Guidance">
      ${guidance.question ? question(guidance.question) : move(ride, guidance, isUnderWay)}
      ${asides.map((text) => html`<p class="aside" role="status">${symbol("warning")}${text}</p>`)}
    </section>
    <div class="progress">
      ${speech?.said && html`<p class="caption" lang=${speech.language}>${symbol(speech.muted ? "muted" : "sound")}${speech.said.text}</p>`}
      ${arrived && !guidance.later_stops ? button("Done", "yes", endRide, "primary") : button("Stop", "close", endRide)}
      ${guidance.later_stops && (arrived || guidance.state === "blocked") ? button("Go on", "go", goOn, "primary") : nothing}
      ${arrived ? nothing : button("Repeat", "repeat", repeat)}
      ${arrived ? nothing : speech?.muted ? button("Sound", "muted", () => mute(false)) : button("Mute", "sound", () => mute(true))}
    </div>
  `;
}

/** @param {{genre: string}} asked */
const question = ({ genre }) =>
  html`<div class="move question" role="group" aria-label="Question">
    <p><b>Still there?</b><span>You passed: ${BARRIERS[genre]}</span></p>
    ${button("Still there", "yes", () => answer("yes"))} ${button("Gone", "close", () => answer("no"))}
    ${button("Not sure", "unknown", () => answer(null))}
  </div>`;

/**
 * @param {Ride} ride
 * @param {Guidance} guidance
 * @param {boolean} isUnderWay
 */
function move(ride, { state, next, next_in_m, along_m, remaining_s, remaining_m }, isUnderWay) {
  /** @type {(symbolName: string, title: string, text: string) => unknown} */
  const card = (symbolName, title, text) =>
    html`<div class="move ${state}">
      ${symbol(symbolName)}
      <p><b>${title}</b><span aria-live="polite">${text}</span></p>
      ${isUnderWay ? html`<p class="left"><b>${duration(remaining_s)}</b>${distance(remaining_m)}</p>` : nothing}
    </div>`;
  if (state === "arrived") return card("arrive", "You have arrived", "");
  if (state === "paused") return card("station", "Paused", "You seem to be in a vehicle. Guidance goes on when you ride again.");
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
