// Choosing among the routes to a destination.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { chooseRoute, closeSheet, startRide } from "../actions.js";
import { distance, duration } from "../format.js";
import { button, symbol } from "./parts.js";

/**
 * @param {Answer} answer
 * @param {number} chosen
 */
export function routesSheet(answer, chosen) {
  const routes = answer.features;
  return html`<section class="panel" aria-label="Routes">
    ${routes.length
      ? html`<div class="tabs">${routes.map((route, number) => tab(route, number, chosen))}</div>
          ${warnings(routes[chosen].properties.warnings)}`
      : html`<h1>No route for your chair</h1>
          ${warnings(answer.blocked_by)}`}
    <div class="actions">
      ${button("Back", "close", closeSheet)}
      ${routes.length ? button("Go", "go", () => startRide(answer, chosen), "primary wide") : nothing}
    </div>
  </section>`;
}

/**
 * @param {Route} route
 * @param {number} number
 * @param {number} chosen
 */
function tab({ properties }, number, chosen) {
  const count = properties.warnings.length;
  return html`<button class="route" aria-pressed=${number === chosen} @click=${() => chooseRoute(number)}>
    <b>${duration(properties.duration_s)}</b>
    <span>${distance(properties.distance_m)}</span>
    <small>${count || "no"} ${count === 1 ? "warning" : "warnings"}</small>
  </button>`;
}

/** @param {{text: string}[]} list */
function warnings(list) {
  return html`<ul class="details" tabindex="0">
    ${list.length
      ? list.map(({ text }) => html`<li>${symbol("warning")}${text}</li>`)
      : html`<li class="good">${symbol("yes")}No known trouble on this route</li>`}
  </ul>`;
}
