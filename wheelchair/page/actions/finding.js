// What the rider can do to find a place: search, ask for the nearest, and keep their own.

import { ask } from "../daemon.js";
import { state, update } from "../state.js";
import { t } from "../text.js";
import { checkFix, offer, planRoutes } from "./routing.js";
import { amend, attempt, back, complain, notify, open, openWhenReady } from "./sheets.js";

let asked = 0;

export function openSearch() {
  open({ name: "search", words: "", found: null });
  search("");
}

/** Only the answer to the last keystroke is shown. @param {string} words */
export async function search(words) {
  const number = ++asked;
  update({ page: 0 });
  amend("search", { words });
  const answer = await ask("GET", `/places?q=${encodeURIComponent(words)}`).catch(complain);
  if (answer && number === asked) amend("search", { found: answer.places });
}

export const openPlace = attempt((/** @type {string} */ id) => openWhenReady(async () => ({ name: "place", place: await ask("GET", `/places/${id}`) })));

/** `rank` counts from 0. After the last, it starts again. */
export const showNearest = attempt(async (/** @type {string} */ kind, /** @type {number} */ rank = 0) => {
  checkFix();
  async function nearest() {
    const { places } = await ask("GET", `/places/nearest?kind=${kind}&limit=${Math.min(rank + 1, 50)}`);
    if (!places.length) throw new Error(t("None is known that you can reach and use just now."));
    return { kind, rank: rank < places.length ? rank : 0, place: /** @type {Found} */ (places[rank] ?? places[0]) };
  }
  if (state.visitor) return openPlace((await nearest()).place.id);
  await offer(async () => {
    const chosen = await nearest();
    return { answer: await ask("POST", "/routes", { to: savedOf(chosen.place), via: state.stops, count: 1 }), title: chosen.place.name, nearest: chosen };
  });
  if (rank && state.sheet?.name === "routes" && !state.sheet.nearest?.rank) notify(t("There is no other. This is the nearest again."));
});

/** @param {Saved} place */
const savedOf = ({ lat, lon, name }) => ({ lat, lon, name });

/** @type {(one: Point, other: Point) => boolean} */
export const isAt = (one, other) => Math.abs(one.lat - other.lat) + Math.abs(one.lon - other.lon) < 2e-5;

/** @param {Partial<Mine>} changes */
export const keep = (changes) => ask("PATCH", "/places/mine", changes).catch(complain);

/** @param {Saved} place */
export function toggleFavourite(place) {
  const favourites = state.mine?.favourites ?? [];
  const others = favourites.filter((each) => !isAt(each, place));
  keep({ favourites: others.length < favourites.length ? others : [...others, savedOf(place)] });
}

/** @param {Saved} place */
export async function setHome(place) {
  const home = state.mine?.home ?? null;
  if (await keep({ home: savedOf(place) })) notify(t("This is now Home."), () => keep({ home }));
}

export async function forgetRecent() {
  const recent = state.mine?.recent;
  if (await keep({ recent: [] })) notify(t("Recent places are forgotten."), () => keep({ recent }));
}

export function goHome() {
  const { home } = state.mine ?? {};
  if (home) planRoutes({ ...home, name: home.name || t("Home") });
  else open({ name: "home" });
}

/** @param {Saved} place */
export function addStop(place) {
  const stops = [...state.stops, savedOf(place)];
  back();
  update({ stops });
  search("");
}
