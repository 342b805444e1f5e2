// A route's rise and fall, from left to right.

import { html, svg } from "/page/vendor/lit-html/lit-html.js";
import { shortLength, t } from "../text.js";

const STEEP_PCT = 5;
const LEAST_RANGE_M = 8; // so that a gentle route looks gentle
const FLOOR = 0.2;

/** None where no slope is known. @param {RouteFacts} route */
function partsOf({ slope_profile, distance_m }) {
  let height_m = 0;
  const parts = slope_profile.map(([from_m, grade], number) => {
    const to_m = slope_profile[number + 1]?.[0] ?? distance_m;
    return { from_m, to_m, grade, start_m: height_m, end_m: (height_m += ((grade ?? 0) * (to_m - from_m)) / 100) };
  });
  return parts.some(({ grade }) => grade !== null) ? parts : [];
}

/** @param {RouteFacts} route */
export function riseAndFall(route) {
  const parts = partsOf(route);
  const sum = (/** @type {number} */ sign) => shortLength(parts.reduce((total, { start_m, end_m }) => total + Math.max(0, sign * (end_m - start_m)), 0));
  return parts.length ? t("{up} up, {down} down", { up: sum(1), down: sum(-1) }) : "";
}

/** @param {RouteFacts} route */
export function slopePicture(route) {
  const parts = partsOf(route);
  if (!parts.length) return html`<span class="slopes none">${t("Hills unknown")}</span>`;
  const heights = [0, ...parts.map(({ end_m }) => end_m)];
  const lowest = Math.min(...heights);
  const range = Math.max(LEAST_RANGE_M, Math.max(...heights) - lowest);
  const y = (/** @type {number} */ metres) => (1 - FLOOR) * (1 - (metres - lowest) / range);
  return html`<svg class="slopes" viewBox="0 0 ${route.distance_m} 1" preserveAspectRatio="none" role="img" aria-label=${riseAndFall(route)}>
    ${parts.map(
      ({ from_m, to_m, grade, start_m, end_m }) =>
        svg`<polygon class=${grade === null ? "unknown" : Math.abs(grade) > STEEP_PCT ? "steep" : ""} shape-rendering="crispEdges"
          points="${from_m},1 ${from_m},${y(start_m)} ${to_m},${y(end_m)} ${to_m},1" />`,
    )}
  </svg>`;
}
