// Choosing among the routes to a destination, or learning why there is none.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { showNearest } from "../actions/finding.js";
import { acceptOnce, chooseRoute, startRide } from "../actions/routing.js";
import { open } from "../actions/sheets.js";
import { distance, dotted, duration, listed, t } from "../text.js";
import { badge, button, chip, line, lines, paragraph, symbol } from "./parts.js";
import { facts } from "./places.js";
import { riseAndFall, slopePicture } from "./slopes.js";
import { credit, mapWindow, oldData } from "./trouble.js";

/** These can strand the rider, so they are not left to the details. */
const SAID_AT_ONCE = ["battery", "first_metres", "last_metres", "essential_lift"];

/** @type {SheetViews} */
export const routeSheets = { routes: (sheet, state) => (sheet.answer.features.length ? choosing(sheet, state) : noRoute(sheet, state)), details };

/** @type {SheetView<"routes">} */
function choosing(sheet, state) {
  const { answer, chosen, nearest, title } = sheet;
  const { avoids, differs, warnings } = answer.features[chosen].properties;
  const why = nearest ? listed(nearest.place.reasons.slice(0, 3)) : differs.length ? listed(differs) : avoids?.text;
  const unknown = nearest?.place.unknown.length && t("Unknown: {what}", { what: nearest.place.unknown.join(t("; ")) });
  const grave = warnings.filter(({ kind, blocked_by }) => SAID_AT_ONCE.includes(kind) && blocked_by?.length !== 0);
  const heading = html`<b>${title || t("A point on the map")}</b>`;
  return {
    title: t("Routes"),
    look: "over",
    content: html`${chip("warning", beyondLimits(sheet), "grave")} ${grave.map(({ text }) => chip("warning", text, "hazard close"))}
      ${nearest ? nothing : html`<p class="chip why">${heading} <span>${dotted(stops(answer), why)}</span></p>`}
      <div class="chips">${oldData(state)}</div>
      ${mapWindow}${credit(state)}
      <div class="choices">
        ${nearest ? html`<div class="card about">${heading}${paragraph(why)}${paragraph(unknown)}</div>` : nothing}
        ${answer.features.map((each, number) => choice(each.properties, number, answer.features.length > 1 ? chosen : null))}
        ${nearest ? button(t("Another"), "repeat", () => showNearest(nearest.kind, nearest.rank + 1)) : nothing}
      </div>`,
    rail: [goButton(sheet, state), button(t("Details"), "list", () => open({ name: "details", of: sheet }))],
  };
}

/** @type {(sheet: RoutesSheet, state: State) => unknown} */
const goButton = (sheet, { visitor }) => (visitor ? nothing : button(t("Go"), "go", () => startRide(sheet), "primary"));

/** @param {RoutesSheet} sheet */
const beyondLimits = ({ accepted }) =>
  accepted && t("Beyond your usual limits: {things}", { things: [...new Set(accepted.blockers.map(({ text }) => text.toLowerCase()))].join(t("; ")) });

/** @param {Answer} answer */
const stops = ({ via }) => via && (via.length === 1 ? t("With a stop on the way") : t("With {n} stops on the way", { n: via.length }));

/** `chosen` is null where there is nothing to choose between. @type {(route: RouteFacts, number: number, chosen: number | null) => unknown} */
function choice(route, number, chosen) {
  const { duration_s, distance_m, worst_spot, unsurveyed_share } = route;
  const summary = html`<span class="time"><b>${duration(duration_s)}</b> ${distance(distance_m)}</span>
    ${slopePicture(route)}
    <span class="fact">${worst_spot ? badge("difficult", "alert") : badge("passable", "yes")}<span>${worst_spot?.text ?? t("No known trouble")}</span></span>
    <span class="fact">${badge("unknown", "unknown")}<span>${t("{n}% unsurveyed", { n: Math.round(100 * unsurveyed_share) })}</span></span>`;
  if (chosen === null) return html`<div class="card route">${summary}</div>`;
  return html`<div class="card route" role="button" tabindex="0" aria-pressed=${number === chosen} @click=${() => chooseRoute(number)}>${summary}</div>`;
}

/** @type {SheetView<"details">} */
function details({ of: sheet }, state) {
  const { answer, chosen, nearest, title } = sheet;
  const route = answer.features[chosen].properties;
  const { via, differs, avoids, worst_spot, unsurveyed_share, energy_wh, warnings, steps } = route;
  const [beyond, onTheWay, hills] = [beyondLimits(sheet), stops(answer), riseAndFall(route)];
  return {
    title: title || t("A point on the map"),
    aside: dotted(duration(route.duration_s), distance(route.distance_m)),
    content: html`${hills ? slopePicture(route) : nothing}
      ${lines(
        beyond && line("warning", beyond, "grave"),
        onTheWay && line("arrive", onTheWay),
        via || differs.length ? line("go", listed([via && t("Via {street}", { street: via }), ...differs])) : nothing,
        avoids && line("yes", avoids.text, "good"),
        hills && line("slope", hills),
        worst_spot && line("warning", t("Worst spot, after {length}: {thing}", { length: distance(worst_spot.at_m), thing: worst_spot.text }), "caution"),
        warnings.map(({ kind, text }) => (kind.startsWith("unknown_") ? line("unknown", text) : line("warning", text, "caution"))),
        line("unknown", t("{n}% unsurveyed", { n: Math.round(100 * unsurveyed_share) })),
        energy_wh === undefined ? nothing : line("charging", t("Takes about {n} Wh", { n: Math.ceil(energy_wh) })),
        nearest && facts(nearest.place),
      )}
      <h2>${t("Step by step")}</h2>
      ${lines(steps.map(({ turn, instruction, distance_m }) => line(turn, dotted(instruction, distance_m >= 3 && distance(distance_m)))))}`,
    rail: goButton(sheet, state),
  };
}

/** @type {SheetView<"routes">} */
function noRoute(sheet, state) {
  const { blocked_by, accept } = sheet.answer;
  // Allowing is not where Go will be, so that a second hit cannot set off on it.
  return {
    title: t("No route for your chair"),
    look: "over",
    content: html`${mapWindow}${credit(state)}
      <div class="choices">
        <div class="card about">
          <h2>${symbol("obstacle")}${t("No route for your chair")}</h2>
          ${lines(blocked_by.map(({ text }) => line(badge("blocked", "close"), text)))}
          ${paragraph(accept && t("If you can manage this, you can allow it for this trip only."))}
        </div>
        ${accept ? button(t("Allow once"), "warning", () => acceptOnce(sheet), "risky") : nothing}
      </div>`,
  };
}
