// The ride: the next move, the next trouble, what is left, and what was said. It never has more than six actions.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { answer } from "../actions/posting.js";
import { endRide, goOn, mute, repeat } from "../actions/routing.js";
import { BARRIERS } from "../genres.js";
import { distance, dotted, duration, listed, t } from "../text.js";
import { pager, undoButton } from "./frame.js";
import { locked, lockHint, menuButton, reportButton } from "./home.js";
import { button, chip, hasRoom, symbol } from "./parts.js";
import { battery, credit, mapWindow, remarks, troubles } from "./trouble.js";

const WARN_WITHIN_M = 60;
const TELL_WITHIN_M = 300;
const PASSED_M = 3;

/** @type {(ride: Ride, guidance: Guidance, state: State) => Parts} */
export function riding(ride, guidance, state) {
  const { speech, notice, lock } = state;
  const question = guidance.state !== "blocked" && lock === null ? guidance.question : null;
  const isUnderWay = !["arrived", "blocked", "paused"].includes(guidance.state);
  const arrival = isUnderWay ? whatIsLeft(guidance) : nothing;
  // Undo, More and dwell's Pause share the sixth place. Those that find it taken have Mute's and Repeat's for a while.
  const extras = [state.pages > 1 && pager(state), notice?.undo && undoButton()].filter(Boolean);
  const sixth = state.rider?.input === "dwell" ? nothing : extras.shift();
  const usual = bar({ ...guidance, question }, speech);
  const parts = lock === null ? { bar: [...usual.slice(0, 3 - extras.length), ...extras], rail: [menuButton(), sixth], foot: reportButton() } : locked(lock, state);
  return {
    title: t("Guidance"),
    look: "main",
    content: html`<div class="guidance">
      <div class="cards">
        ${move(ride, guidance)} ${troubles(state)} ${ahead(ride, guidance)} ${lock === null ? nothing : lockHint()}
        ${chip("unknown", question && t("You passed: {thing}. Still there?", { thing: t(BARRIERS[question.genre]) }), "problem")}
        ${notice ? html`<p class="notice" role="alert">${notice.text}</p>` : nothing} ${hasRoom(state) ? nothing : arrival}
        ${chip(speech?.muted ? "muted" : "sound", speech?.said?.text, speech?.muted ? "caption urgent" : "caption")}
      </div>
      <div class="beside"><div class="chips">${battery(state)}${remarks(state)}</div>${mapWindow}${credit(state)}</div>
    </div>`,
    ...parts,
    bar: [hasRoom(state) ? arrival : nothing, parts.bar],
  };
}

/** @param {Guidance} guidance */
const whatIsLeft = ({ remaining_s, remaining_m, arrives_at }) =>
  html`<p class="arrival"><b>${duration(remaining_s)}</b><span>${dotted(distance(remaining_m), arrives_at && t("arrive {time}", { time: arrives_at }))}</span></p>`;

/** @type {(guidance: Guidance, speech: Speech | null) => unknown[]} */
function bar({ state, later_stops, question }, speech) {
  if (question) {
    const says = (/** @type {string | null} */ value) => () => answer(question.post, value);
    return [button(t("Still there"), "yes", says("yes")), button(t("Gone"), "close", says("no")), button(t("Not sure"), "unknown", says(null))];
  }
  if (state === "arrived" && !later_stops) return [button(t("Done"), "yes", endRide, "primary")];
  return [
    button(t("Stop"), "close", endRide),
    later_stops && (state === "arrived" || state === "blocked") ? button(state === "arrived" ? t("Go on") : t("Skip stop"), "go", goOn, "primary") : button(t("Repeat"), "repeat", repeat),
    speech?.muted ? button(t("Sound"), "muted", () => mute(false)) : button(t("Mute"), "sound", () => mute(true)),
  ];
}

/** @type {(symbolName: string, title: string, text: string, look?: string) => unknown} */
const card = (symbolName, title, text, look = "") =>
  html`<div class="move ${look}">${symbol(symbolName)}<b>${title}</b><p aria-live="polite">${text}</p></div>`;

/** @type {(ride: Ride, guidance: Guidance) => unknown} */
function move(ride, { state, next, next_in_m, along_m }) {
  if (state === "arrived") return card("arrive", t("You have arrived"), "", state);
  if (state === "paused") return card("station", t("Paused"), t("You seem to be in a vehicle. Guidance goes on when you ride again."));
  if (state === "blocked") return card("obstacle", t("No way round"), listed(ride.blocked_by.map(({ text }) => text)), state);
  if (state === "off-route") return card("warning", t("Off the route"), t("Looking for a new one"));
  // A route's first instruction has no move before it, so it is shown until the chair has set off.
  const first = ride.route.properties.steps[0];
  if (along_m < Math.min(5, first.distance_m / 2)) return card(first.turn, t("Now"), first.instruction);
  return card(next.way === "lift" ? "lift" : next.turn, next_in_m < 5 ? t("Now") : distance(next_in_m), next.instruction);
}

/**
 * The nearest trouble ahead and the gravest that is close, so that a long stretch of one cannot hide a railway crossing.
 * What is merely unknown was summed up before the ride, and is not repeated.
 * @type {(ride: Ride, guidance: Guidance) => unknown[]}
 */
function ahead({ route }, { along_m, state }) {
  const gravestFirst = route.properties.warnings
    .filter(({ kind }) => !kind.startsWith("unknown_") && (state !== "arrived" || kind === "last_metres"))
    .flatMap(({ text, each, spans_m }) => spans_m.map(([from, to]) => ({ text: each ?? text, to, in_m: from - along_m })))
    .filter(({ to, in_m }) => state !== "blocked" && to + PASSED_M >= along_m && in_m <= TELL_WITHIN_M);
  const toCome = gravestFirst.filter(({ in_m }) => in_m > -PASSED_M).sort((one, other) => one.in_m - other.in_m);
  const isClose = (/** @type {{in_m: number}} */ { in_m }) => in_m <= WARN_WITHIN_M;
  const shown = [...new Set([gravestFirst.find(isClose), toCome[0]])].filter((each) => each !== undefined);
  return shown
    .map((each) => chip("warning", each.in_m < 5 ? each.text : t("In {length}: {thing}", { length: distance(each.in_m), thing: each.text }), isClose(each) ? "hazard close" : "hazard"));
}
