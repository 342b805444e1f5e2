// Text in the rider's language and units. It is looked up by its English wording, in config/languages/.

import { state } from "./state.js";

const METRES_PER_FOOT = 0.3048;
const CM_PER_INCH = 2.54;

/** @type {(wording: string, values?: Record<string, unknown>) => string} */
export const t = (wording, values = {}) => (state.wording.text[wording] ?? wording).replace(/\{(\w+)\}/g, (_, name) => String(values[name]));

/** Marks a wording that is kept in a table, and looked up where it is shown. @param {string} wording */
export const w = (wording) => wording;

const isMetric = () => state.wording.units === "metric";

/** @param {number} metres */
export function distance(metres) {
  const length = isMetric() ? metres : metres / METRES_PER_FOOT;
  if (length >= 995) return isMetric() ? t("{km} km", { km: (metres / 1000).toFixed(1) }) : t("{miles} mi", { miles: (length / 5280).toFixed(1) });
  const step = length < 50 ? 5 : 10;
  return shortLength((Math.round(length / step) * step * metres) / (length || 1));
}

/** @param {number} metres */
export const shortLength = (metres) =>
  isMetric() ? t("{metres} m", { metres: Math.round(metres) }) : t("{feet} ft", { feet: Math.round(metres / METRES_PER_FOOT) });

/** @param {number} cm */
export const size = (cm) => (isMetric() ? t("{cm} cm", { cm: Number(cm.toFixed(1)) }) : t("{inches} in", { inches: Number((cm / CM_PER_INCH).toFixed(1)) }));

/** @param {number} kmh */
export const speed = (kmh) => (isMetric() ? t("{kmh} km/h", { kmh }) : t("{mph} mph", { mph: (kmh / 1.609344).toFixed(1) }));

/** @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.max(1, Math.round(seconds / 60));
  return minutes < 60 ? t("{minutes} min", { minutes }) : t("{hours} h {minutes} min", { hours: Math.floor(minutes / 60), minutes: minutes % 60 });
}

/** @param {number} seconds */
export function ago(seconds) {
  const [count, unit] = seconds < 3600 ? [seconds / 60, "minute"] : seconds < 172800 ? [seconds / 3600, "hour"] : [seconds / 86400, "day"];
  return seconds < 60 ? t("just now") : new Intl.RelativeTimeFormat(state.wording.language).format(-Math.floor(count), /** @type {"day"} */ (unit));
}

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Phrases as one sentence. What is false or empty is left out. @param {unknown[]} phrases */
export const listed = (phrases) => sentence(phrases.filter(Boolean).join(t("; ")));

/** @param {unknown[]} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");
