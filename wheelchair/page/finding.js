// What the rider can do to find a place: search, ask for the nearest, and keep their own.

import { attempt, notify, planRoutes } from "./actions.js";
import { ask } from "./daemon.js";
import { state, update } from "./state.js";

let asked = 0;

/** Only the answer to the last keystroke is shown. @param {string} words */
export async function search(words) {
  const number = ++asked;
  const before = state.sheet?.name === "search" ? state.sheet.found : null;
  update({ sheet: { name: "search", words, found: before }, notice: null });
  const answer = await ask("GET", `/places?q=${encodeURIComponent(words)}`).catch((error) => notify(error.message));
  if (answer && number === asked && state.sheet?.name === "search") update({ sheet: { ...state.sheet, found: answer.places } });
}

export const openPlace = attempt(async (/** @type {string} */ id) => {
  const words = state.sheet?.name === "search" ? state.sheet.words : "";
  update({ sheet: { name: "place", place: await ask("GET", `/places/${id}`), words } });
});

/** @param {Saved} saved */
export const openSaved = (saved) => update({ sheet: { name: "place", place: saved, words: "" } });

/** `rank` counts from 0. After the last, it starts again. */
export const showNearest = attempt(async (/** @type {string} */ kind, /** @type {number} */ rank = 0) => {
  const { places } = await ask("GET", `/places/nearest?kind=${kind}&limit=${Math.min(rank + 1, 50)}`);
  if (!places.length) throw new Error("None is known that you can reach and use just now.");
  const place = places[rank] ?? places[0];
  if (state.visitor) return openPlace(place.id);
  const answer = await ask("POST", "/routes", { to: savedOf(place), count: 1 });
  const nearest = { kind, rank: places.indexOf(place), place };
  update({ sheet: { name: "routes", answer, chosen: 0, title: place.name, nearest }, following: false, stops: [], notice: null });
  if (rank && !nearest.rank) notify("There is no other. This is the nearest again.");
});

/** @param {Saved} place */
export const savedOf = ({ lat, lon, name }) => ({ lat, lon, name });

/** @type {(one: Point, other: Point) => boolean} */
export const isAt = (one, other) => Math.abs(one.lat - other.lat) + Math.abs(one.lon - other.lon) < 2e-5;

/** @param {Partial<Mine>} changes */
export const keep = (changes) => ask("PATCH", "/places/mine", changes).catch((error) => notify(error.message));

/** @param {Saved} place */
export function toggleFavourite(place) {
  const favourites = state.mine?.favourites ?? [];
  const others = favourites.filter((each) => !isAt(each, place));
  keep({ favourites: others.length < favourites.length ? others : [...others, savedOf(place)] });
}

/** @param {Saved} place */
export async function setHome(place) {
  const home = state.mine?.home ?? null;
  if (await keep({ home: savedOf(place) })) notify("This is now Home.", () => keep({ home }));
}

export function goHome() {
  const { home } = state.mine ?? {};
  if (home) planRoutes({ ...home, name: home.name || "Home" });
  else {
    update({ sheet: { name: "wishes" } });
    notify("No Home is set. Touch “Home is here”, or find it under Where to.");
  }
}

/** @param {Saved} place */
export function addStop(place) {
  update({ stops: [...state.stops, savedOf(place)] });
  search("");
}
