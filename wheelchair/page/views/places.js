// Where to: the search, and a place's card.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { addStop, isAt, openPlace, search, setHome, showNearest, toggleFavourite } from "../actions/finding.js";
import { openPost } from "../actions/posting.js";
import { planRoutes } from "../actions/routing.js";
import { back, open } from "../actions/sheets.js";
import { update } from "../state.js";
import { SYMBOLS } from "../symbols.js";
import { distance, dotted, duration, sentence, t, w } from "../text.js";
import { backButton } from "./frame.js";
import { button, field, line, lines, paragraph, row, rows, tiles } from "./parts.js";

const MOST_STOPS = 8;
const NEEDS = { toilet: w("Toilet"), lift: w("Lift"), "station-entrance": w("Station"), parking: w("Parking"), charging: w("Charging") };

/** @param {Partial<Found>} place */
const symbolOf = ({ kind = "", genre }) => (kind === "station-entrance" ? "station" : kind in SYMBOLS ? kind : (genre ?? "pin"));

/** @type {SheetViews} */
export const placeSheets = {
  search: searchSheet,
  place: placeSheet,
  nearest: () => ({
    title: t("The nearest that you can use"),
    content: tiles(Object.entries(NEEDS).map(([kind, label]) => button(t(label), symbolOf({ kind }), () => showNearest(kind)))),
  }),
};

/** What needs no typing comes first. @type {SheetView<"search">} */
function searchSheet({ words, found }, { mine, stops }) {
  /** @type {(symbolName: string, note: string, places?: Saved[]) => unknown} */
  const own = (symbolName, note, places) =>
    words ? nothing : places?.map((place) => row(symbolName, place.name || t("A point on the map"), note, () => open({ name: "place", place })));
  const after = stops.map(({ name }) => name || t("A point on the map")).join(t("; "));
  const dropStop = () => update({ stops: stops.slice(0, -1) });
  return {
    title: after ? t("After {stops}: where to?", { stops: after }) : t("Where to?"),
    content: html`${field("search", t("Name, kind or address"), words, search, { type: "search" })}
      <div class="rows results">
        ${own("star", t("Favourite"), mine?.favourites)} ${own("clock", t("Recent"), mine?.recent.slice(0, 4))}
        ${found?.map((each) => row(symbolOf(each), each.name, gist(each), () => openPlace(each.id)))}
      </div>
      ${paragraph(words && found?.length === 0 && t("Nothing was found."), "results")}`,
    rail: button(t("Nearest"), "pin", () => open({ name: "nearest" })),
    foot: backButton(after ? dropStop : back),
  };
}

/** @param {Found} place */
function gist({ name, label, duration_s, straight_m, usable, reasons, facilities }) {
  const access = !usable ? reasons[0] : facilities.chair_fits && t("accessible");
  return dotted(label !== name && label, duration_s === null ? distance(straight_m) : duration(duration_s), access);
}

/** What is known, and then what is not. @param {Partial<Found>} place */
export const facts = ({ reasons = [], unknown = [], usable, at_entrance, hours }) => [
  reasons.map((text) => line(usable ? "other" : "warning", sentence(text), usable ? "" : "caution")),
  at_entrance ? line("entrance", t("The route ends at an accessible entrance"), "good") : nothing,
  hours && !unknown.some((text) => text.includes(hours)) ? line("clock", hours) : nothing,
  unknown.map((what) => line("unknown", t("Unknown: {what}", { what }))),
];

/** @type {SheetView<"place">} */
function placeSheet({ place }, { mine, stops, trail }) {
  const { name, label, address, comment, duration_s, distance_m, posts = [] } = place;
  const ride = typeof duration_s === "number" && dotted(duration(duration_s), distance(distance_m ?? 0));
  return {
    title: name || t("A point on the map"),
    symbol: symbolOf(place),
    content: html`${paragraph(dotted(label, ride), "strong")} ${paragraph(address !== name && address)} ${lines(facts(place))} ${paragraph(comment, "comment")}
      ${rows(posts.slice(0, 3).map((id, number) => row("people", number ? t("Another post") : t("Read the post, and vote"), "", () => openPost(id))))}`,
    bar: [
      mine && button(t("Keep"), "star", () => toggleFavourite(place), "", mine.favourites.some((each) => isAt(each, place))),
      mine && button(t("Home"), "home", () => setHome(place), "", Boolean(mine.home && isAt(mine.home, place))),
      stops.length < MOST_STOPS && trail.at(-1)?.sheet?.name === "search" ? button(t("Go via"), "plus", () => addStop(place)) : nothing,
    ],
    rail: button(t("Go here"), "go", () => planRoutes(place), "primary"),
  };
}
