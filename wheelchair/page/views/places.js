// Where to: the search, a place's card, and the rider's needs and interests.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { closeSheet, planRoutes, record } from "../actions.js";
import { addStop, isAt, keep, openPlace, openSaved, search, setHome, showNearest, toggleFavourite } from "../finding.js";
import { askWho } from "../following.js";
import { distance, duration, sentence } from "../format.js";
import { FACILITIES } from "../genres.js";
import { openPost } from "../posting.js";
import { openSharing } from "../sharing.js";
import { update } from "../state.js";
import { SYMBOLS } from "../symbols.js";
import { button, line, row, searchBox, symbol, toggle, turnPage } from "./parts.js";

const NEEDS = ["ostomate", "adult_change", "baby_change", "toilet", "parking", "lift"];
const INTERESTS = { cafe: "Cafés", restaurant: "Restaurants", shop: "Shops", museum: "Museums", park: "Parks", sight: "Sights" };

/** @param {Partial<Found>} place */
const symbolOf = ({ kind = "", genre }) => (kind in SYMBOLS ? kind : (genre ?? "arrive"));

/**
 * @param {SearchSheet} sheet
 * @param {State} state
 */
export function searchSheet({ words, found }, { mine, stops }) {
  /** @type {(title: string, symbolName: string, places?: Saved[]) => unknown} */
  const own = (title, symbolName, places) =>
    places?.length ? html`<h2>${title}</h2>${places.map((each) => row(symbolName, each.name || "A point on the map", "", () => openSaved(each)))}` : nothing;
  return html`<section class="whole" aria-label="Where to">
    ${searchBox(stops.length ? `After ${stops.map(({ name }) => name || "the stop").join(", ")}: where to?` : "Where to?", words, search)}
    <div class="details" tabindex="0">
      ${words ? nothing : html`${own("Favourites", "star", mine?.favourites)} ${own("Recent", "clock", mine?.recent.slice(0, 3))}`}
      ${!words && found?.length ? html`<h2>For you</h2>` : nothing}
      ${found?.map((each) => row(symbolOf(each), each.name, gist(each), () => openPlace(each.id)))}
      ${words && found?.length === 0 ? html`<p role="status">Nothing was found.</p>` : nothing}
    </div>
    <div class="keys">
      ${button("Lift", "lift", () => showNearest("lift"))} ${button("Station", "station", () => showNearest("station-entrance"))}
      ${button("Parking", "parking", () => showNearest("parking"))} ${button("Charging", "charging", () => showNearest("charging"))}
      ${button("People", "people", () => askWho(""))} ${mine ? button("My needs", "edit", () => update({ sheet: { name: "wishes" } })) : button("Toilet", "toilet", () => showNearest("toilet"))}
      ${button("More", "more", turnPage, "foot first")} ${button("Back", "back", closeSheet, "foot last")}
    </div>
  </section>`;
}

/** @param {Found} place */
function gist({ label, duration_s, straight_m, usable, reasons, facilities }) {
  const access = !usable ? reasons[0] : facilities.chair_fits ? "accessible" : "";
  return [label, duration_s === null ? `${distance(straight_m)} away` : duration(duration_s), access].filter(Boolean).join(" · ");
}

/** What is known, and then what is not. @param {Partial<Found>} place */
export const facts = ({ reasons = [], unknown = [], usable, at_entrance, hours }) => [
  reasons.map((text) => line(usable ? "go" : "warning", sentence(text), usable ? "plain" : "")),
  at_entrance ? line("entrance", "The route ends at an accessible entrance", "good") : nothing,
  hours && !unknown.some((text) => text.includes(hours)) ? line("clock", hours, "plain") : nothing,
  unknown.map((text) => line("unknown", `Unknown: ${text}`, "plain")),
];

/**
 * @param {PlaceSheet} sheet
 * @param {State} state
 */
export function placeSheet({ place, words }, { mine, stops }) {
  const { name, label, address, comment, duration_s, distance_m, posts = [] } = place;
  const ride = typeof duration_s === "number" && `${duration(duration_s)}, ${distance(distance_m ?? 0)}`;
  return html`<section class="whole" aria-label="Place">
    <h1>${symbol(symbolOf(place))}<span>${name || "A point on the map"}</span></h1>
    <div class="details" tabindex="0">
      <p><b>${[label, ride].filter(Boolean).join(" · ")}</b></p>
      ${address && address !== name ? html`<p>${address}</p>` : nothing}
      <ul>${facts(place)}</ul>
      ${comment && html`<p class="comment">${comment}</p>`}
      ${posts.slice(0, 3).map((id, number) => row("other", number ? "Another post" : "Read the post, and vote", "", () => openPost(id)))}
    </div>
    <div class="keys">
      ${mine && toggle("Favourite", "star", () => toggleFavourite(place), Boolean(mine?.favourites.some((each) => isAt(each, place))))}
      ${mine && toggle("Home", "home", () => setHome(place), Boolean(mine?.home && isAt(mine.home, place)))}
      ${stops.length < 8 ? button("Stop here first", "plus", () => addStop(place)) : nothing}
      ${button("Go here", "go", () => planRoutes(place), "primary across")}
      ${button("More", "more", turnPage, "foot first")} ${button("Back", "back", () => search(words), "foot last")}
    </div>
  </section>`;
}

/** @type {View} */
export function wishesSheet({ mine, position }) {
  if (!mine) return nothing;
  /** @type {(list: "needs" | "interests", key: string, text: string) => unknown} */
  const choice = (list, key, text) => {
    const others = mine[list].filter((each) => each !== key);
    const isOn = others.length < mine[list].length;
    return toggle(text, isOn ? "yes" : "plus", () => keep({ [list]: isOn ? others : [...others, key] }), isOn, "row");
  };
  const here = position?.here;
  return html`<section class="whole" aria-label="My needs">
    <h1>${symbol("lock")}<span>Kept on this chair only</span></h1>
    <div class="details" tabindex="0">
      <h2>I need</h2>
      ${NEEDS.map((key) => choice("needs", key, FACILITIES[key][0]))}
      ${toggle("I have a toilet key", mine.has_key ? "yes" : "plus", () => keep({ has_key: !mine.has_key }), mine.has_key, "row")}
      <h2>I like</h2>
      ${Object.entries(INTERESTS).map(([key, text]) => choice("interests", key, text))}
    </div>
    <div class="keys">
      ${here ? button("Home is here", "home", () => setHome({ ...here, name: "Home" })) : nothing}
      ${button("Forget recent", "close", () => keep({ recent: [] }))}
      ${toggle("Record track", "record", () => record(!position?.recording), Boolean(position?.recording))}
      ${button("Sharing", "people", () => openSharing())}
      ${button("More", "more", turnPage, "foot first")} ${button("Back", "back", () => search(""), "foot last")}
    </div>
  </section>`;
}
