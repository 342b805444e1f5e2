// Choosing among the routes to a destination, or learning why there is none.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { acceptOnce, chooseRoute, closeSheet, startRide } from "../actions.js";
import { showNearest } from "../finding.js";
import { distance, duration, sentence } from "../format.js";
import { state } from "../state.js";
import { button, line, turnPage } from "./parts.js";
import { facts } from "./places.js";
import { slopePicture } from "./slopes.js";

/** @param {RoutesSheet} sheet */
export function routesSheet(sheet) {
  const { answer, chosen, accepted, nearest } = sheet;
  if (!answer.features.length) return noRoute(sheet);
  const route = answer.features[chosen].properties;
  const { via, differs, avoids, worst_spot, unsurveyed_share, energy_wh, warnings } = route;
  const how = [via && `Via ${via}`, differs.join(", ")].filter(Boolean).join(": ");
  return html`<section class="panel ${nearest ? "wide" : ""}" aria-label="Routes">
    ${nearest
      ? html`<h1><span>${nearest.place.name}</span><small>${duration(route.duration_s)} · ${distance(route.distance_m)}</small></h1>`
      : html`<div class="tabs">${answer.features.map((each, number) => tab(each.properties, number, chosen))}</div>`}
    <ul class="details" tabindex="0">
      ${nearest && facts(nearest.place)} ${answer.via && line("arrive", `With ${answer.via.length === 1 ? "a stop" : `${answer.via.length} stops`} on the way`, "plain")}
      ${accepted && line("warning", `Beyond your usual limits: ${listed(accepted.blockers)}`, "grave")}
      ${how && line("go", sentence(how), "plain")} ${avoids && line("yes", avoids.text, "good")}
      ${slopePicture(route)}
      ${worst_spot && line("warning", `Worst spot, after ${distance(worst_spot.at_m)}: ${worst_spot.text}`)}
      ${warnings.map(({ kind, text }) => (kind.startsWith("unknown_") ? line("unknown", text, "plain") : line("warning", text)))}
      ${line("unknown", `${Math.round(100 * unsurveyed_share)}% of it is unsurveyed`, "plain")}
      ${state.visitor && route.steps.map(({ turn, instruction, distance_m }) => line(turn, `${instruction}${distance_m ? `, ${distance(distance_m)}` : ""}`, "plain"))}
      ${energy_wh === undefined ? nothing : line("charging", `Takes about ${Math.ceil(energy_wh)} Wh`, "plain")}
    </ul>
    <div class="actions">
      ${button("Back", "close", closeSheet)} ${button("More", "more", turnPage)}
      ${nearest && button("Next", "repeat", () => showNearest(nearest.kind, nearest.rank + 1))}
      ${state.visitor ? nothing : button("Go", "go", () => startRide(sheet), "primary")}
    </div>
  </section>`;
}

/** @param {RoutesSheet} sheet */
function noRoute(sheet) {
  const { answer } = sheet;
  // Allowing is not where Go will be, so a double touch cannot set off on it.
  return html`<section class="panel" aria-label="No route">
    <h1>No route for your chair</h1>
    <ul class="details" tabindex="0">
      ${answer.blocked_by.map(({ text }) => line("obstacle", text, "grave"))}
      ${answer.accept ? html`<li>If you can manage this, you can allow it for this trip only.</li>` : nothing}
    </ul>
    <div class="actions">
      ${button("Back", "close", closeSheet)}
      ${answer.accept ? button("Allow once", "warning", () => acceptOnce(sheet), "risky") : nothing}
      ${button("More", "more", turnPage)}
    </div>
  </section>`;
}

/** @param {Blocker[]} blockers */
const listed = (blockers) => [...new Set(blockers.map(({ text }) => text.toLowerCase()))].join(", ");

/**
 * @param {RouteFacts} route
 * @param {number} number
 * @param {number} chosen
 */
function tab({ duration_s, distance_m, warnings }, number, chosen) {
  const count = warnings.length;
  const choose = () => {
    chooseRoute(number);
    document.querySelector(".details")?.scrollTo(0, 0);
  };
  return html`<button class="route" aria-pressed=${number === chosen} @click=${choose}>
    <b>${duration(duration_s)}</b>
    <span>${distance(distance_m)}</span>
    <small>${count || "no"} ${count === 1 ? "warning" : "warnings"}</small>
  </button>`;
}
