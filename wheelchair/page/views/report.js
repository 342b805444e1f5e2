// The second touch of a report.

import { html } from "/page/vendor/lit-html/lit-html.js";
import { closeSheet } from "../actions.js";
import { BARRIERS } from "../genres.js";
import { addPlace, report } from "../posting.js";
import { button } from "./parts.js";

/** @param {Place} place */
export function reportSheet(place) {
  // Cancel lies where Report was, so a double touch reports nothing.
  return html`<section class="report-sheet" aria-label="Report">
    <h1>What is in your way?</h1>
    ${Object.entries(BARRIERS).map(([genre, label]) =>
      button(label, genre, () => report(genre, place), genre === "obstacle" ? "report cannot-pass" : ""),
    )}
    ${button("Add a place", "plus", () => addPlace(place), "place")}
    ${button("Cancel", "close", closeSheet, "cancel")}
  </section>`;
}
