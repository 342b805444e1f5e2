// Moving about the map with buttons alone, pointing at a spot, and the map's key.

import { html, nothing, svg } from "/page/vendor/lit-html/lit-html.js";
import { change, openNearby, pick } from "../actions/posting.js";
import { planRoutes } from "../actions/routing.js";
import { back } from "../actions/sheets.js";
import { mapCentre, panBy, zoomBy } from "../map/handle.js";
import { t } from "../text.js";
import { backButton } from "./frame.js";
import { badge, button, chip, line, paragraph, symbol } from "./parts.js";
import { credit } from "./trouble.js";

/** @param {(point: Point) => unknown} action */
const atCentre = (action) => () => {
  const centre = mapCentre();
  if (centre) action(centre);
};

/** @type {(title: string, state: State) => Parts} */
const pointing = (title, state) => ({
  title,
  look: "over",
  content: html`${chip("locate", title)}<div class="window cross">${symbol("locate")}</div>${credit(state)}`,
  bar: [
    button(t("Left"), "previous", () => panBy(-1, 0), "bare lesser"),
    button(t("Up"), "straight", () => panBy(0, -1), "bare lesser"),
    button(t("Down"), "down", () => panBy(0, 1), "bare lesser"),
    button(t("Right"), "go", () => panBy(1, 0), "bare lesser"),
    button(t("Zoom out"), "minus", () => zoomBy(-1), "bare lesser"),
    button(t("Zoom in"), "plus", () => zoomBy(1), "bare lesser"),
  ],
});

/** @type {(look: string, dashes: string, width: number) => unknown} */
const stretch = (look, dashes, width) =>
  html`<svg class="stretch ${look}" viewBox="0 0 44 24" aria-hidden="true">${svg`<path d="M0 12h44" stroke-dasharray=${dashes} stroke-width=${width} />`}</svg>`;

/** @type {SheetViews} */
export const lookingSheets = {
  look: (_, state) => ({
    ...pointing(t("Look around"), state),
    rail: [button(t("Go here"), "go", atCentre(planRoutes), "primary"), button(t("Posts"), "list", atCentre(openNearby))],
  }),
  pick: ({ draft }, state) => ({
    ...pointing(draft || state.visitor ? t("Where is it?") : t("There is no GPS fix. Where is it?"), state),
    rail: button(t("Here"), "pin", atCentre(pick), "primary"),
    foot: backButton(draft ? () => change({}) : back),
  }),
  key: (_, { setup }) => ({
    title: t("The map, for your limits"),
    content: html`<ul class="key">
        ${line([stretch("passable", "", 4), badge("passable", "yes")], t("Passable"))}
        ${line([stretch("difficult", "", 4), badge("difficult", "alert")], t("Difficult"))}
        ${line([stretch("blocked", "", 4), badge("blocked", "close")], t("Blocked"))}
        ${line([stretch("unknown", "5 4", 4), badge("unknown", "unknown")], t("Unknown"))}
        ${line(stretch("passable", "3 3", 10), t("Crossing"))} ${line(stretch("blocked", "2 2.5", 18), t("Steps"))}
        ${line([badge("difficult", "uphill"), badge("blocked", "uphill")], t("Steep, and too steep"))} ${line(badge("mapped", "lift"), t("Lift"))}
        ${line([badge("difficult", "works"), badge("blocked", "works")], t("Reported, and closed to you"))} ${line(badge("passable", "toilet"), t("A posted place"))}
      </ul>
      ${paragraph(t("A small mark at a crossing is its kerb. A number counts the posts that lie together."))}
      ${setup?.map?.credits.map((text) => paragraph(text, "soft")) ?? nothing}`,
  }),
};
