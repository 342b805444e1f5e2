// What is wrong or out of the ordinary, said over the map for as long as it lasts.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { nameOf } from "../actions/tailoring.js";
import { ago, t, w } from "../text.js";
import { chip } from "./parts.js";

const OLD_REPORTS_S = 3 * 86400;
const OLD_MAP_DAYS = 365;
const LOW_BATTERY_PCT = 25;

const POSITION = {
  "no-receiver": w("No GPS receiver answers. Check its cable."),
  searching: w("Looking for GPS satellites…"),
  lost: w("GPS is lost. The map shows where you last were."),
  reckoned: w("GPS is lost. Going by the wheels."),
};

/** Each has a place of its own, so that one cannot hide another. @param {State} state */
export const troubles = (state) =>
  [whyNoGuidance(state), state.connected && state.chair?.error && t("The chair reports error {code}.", { code: state.chair.error })].map((text) => chip("warning", text, "problem"));

/** @param {State} state */
function whyNoGuidance({ connected, setup, position, guidance, download }) {
  if (!connected) return t("The navigator is restarting…");
  if (setup && !setup.map) return download && !download.problem ? t("The map is on its way…") : t("There is no map yet.");
  if (guidance?.state === "paused") return null;
  if (position?.problem && position.state !== "reckoned") return t(POSITION["no-receiver"]);
  if (position && position.state !== "fix") return t(POSITION[position.state]);
  if (position?.on_map === false) return t("You are outside the map.");
  if (guidance?.state === "unsure") return t("Not sure that you are on the route");
  return position?.resuming ? t("Looking for a way to go on with your ride…") : null;
}

/** @param {State} state */
export const battery = ({ chair }) =>
  chair?.state === "silent"
    ? chip("battery", t("No chair data"), "quiet")
    : chip("battery", typeof chair?.battery_pct === "number" && t("Battery {n}%", { n: chair.battery_pct }), (chair?.battery_pct ?? 100) <= LOW_BATTERY_PCT ? "quiet low" : "quiet");

/** @param {State} state */
export function oldData({ sync, setup }) {
  const [age_s, age_days] = [sync?.age_s ?? null, setup?.map?.age_days ?? 0];
  return [
    chip("clock", sync?.hub && (age_s === null ? t("No reports have been fetched yet") : age_s > OLD_REPORTS_S && t("Reports were last fetched {ago}", { ago: ago(age_s) })), "quiet"),
    chip("clock", age_days > OLD_MAP_DAYS && t("The map is over a year old"), "quiet"),
  ];
}

/** @param {State} state */
export const remarks = ({ setup, rider, position, canDrawMap }) => [
  chip("pushed", rider?.pushed && t("Being pushed today"), "quiet low"),
  chip("people", rider?.others.length && nameOf(rider), "quiet"),
  chip("record", position?.recording && t("Recording"), "quiet"),
  chip("map", !canDrawMap && t("This screen cannot draw the map. Guidance still works."), "quiet"),
  chip("other", setup?.demo, "quiet"),
];

/** The others are in the map's key. @param {State} state */
export const credit = ({ setup }) => (setup?.map?.credits[0] ? html`<p class="chip credit">${setup.map.credits[0]}</p>` : nothing);

/** Where the map shows through. */
export const mapWindow = html`<div class="window"></div>`;
