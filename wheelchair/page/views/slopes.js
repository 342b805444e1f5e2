// A route's rise and fall, from left to right.

import { html, nothing, svg } from "/page/vendor/lit-html/lit-html.js";

const STEEP_PCT = 5;
const LEAST_RANGE_M = 8; // so that a gentle route looks gentle
const FLOOR = 0.15;

/** @param {RouteFacts} route */
export function slopePicture({ slope_profile, distance_m }) {
  let height_m = 0;
  const parts = slope_profile.map(([from_m, grade], number) => {
    const to_m = slope_profile[number + 1]?.[0] ?? distance_m;
    return { from_m, to_m, grade, start_m: height_m, end_m: (height_m += ((grade ?? 0) * (to_m - from_m)) / 100) };
  });
  if (parts.every(({ grade }) => grade === null)) return nothing;

  const heights = [0, ...parts.map(({ end_m }) => end_m)];
  const lowest = Math.min(...heights);
  const range = Math.max(LEAST_RANGE_M, Math.max(...heights) - lowest);
  const y = (/** @type {number} */ metres) => (1 - FLOOR) * (1 - (metres - lowest) / range);
  const sum = (/** @type {number} */ sign) =>
    Math.round(parts.reduce((total, { start_m, end_m }) => total + Math.max(0, sign * (end_m - start_m)), 0));
  return html`<li>
    <svg class="slopes" viewBox="0 0 ${distance_m} 1" preserveAspectRatio="none" role="img" aria-label="Slopes along the route">
      ${parts.map(
        ({ from_m, to_m, grade, start_m, end_m }) =>
          svg`<polygon class=${grade === null ? "unknown" : Math.abs(grade) > STEEP_PCT ? "steep" : ""} shape-rendering="crispEdges"
            points="${from_m},1 ${from_m},${y(start_m)} ${to_m},${y(end_m)} ${to_m},1" />`,
      )}
    </svg>
    <span>${sum(1)} m up<br />${sum(-1)} m down</span>
  </li>`;
}
