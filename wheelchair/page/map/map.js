// Keeps MapLibre in step with the state, and turns touches on the map into actions.

import { LngLatBounds, Map as MapLibre } from "/page/vendor/maplibre-gl/maplibre-gl.mjs";
import { chooseRoute, planRoutes } from "../actions.js";
import { ask } from "../daemon.js";
import { openPost, pick } from "../posting.js";
import { state, update, watch } from "../state.js";
import { icons, PIXEL_RATIO } from "./icons.js";
import * as overlays from "./overlays.js";
import { style } from "./style.js";

/** @typedef {import("/page/vendor/maplibre-gl/maplibre-gl.mjs").GeoJSONSource} GeoJSONSource */

const HOME_ZOOM = 16.3;
const RIDE_ZOOM = 17.6;
const PICK_ZOOM = 18.5;
const TOUCH_PX = 14;
const FOLLOW_MS = 500;

/** @type {MapLibre} */
export let map;
/** @type {LngLatBounds | null} the area whose posts have been fetched */
let postsBox = null;
let postsAsked = 0;
let zoom = HOME_ZOOM; // wanted while following; the camera may still be on its way there

/** @returns {boolean} false where the browser has no WebGL 2 */
export function showMap() {
  try {
    const still = { dragRotate: false, touchPitch: false, doubleClickZoom: false, clickTolerance: TOUCH_PX };
    map = new MapLibre({ container: "map", minZoom: 12, maxZoom: 20, zoom, attributionControl: false, ...still });
  } catch {
    return false;
  }
  map.touchZoomRotate.disableRotation();
  map.on("style.load", () => {
    for (const [name, image] of icons()) map.addImage(name, image, { pixelRatio: PIXEL_RATIO });
    draw(state, null);
  });
  map.on("dragstart", () => update({ following: false }));
  map.on("zoomend", (event) => event.originalEvent && (zoom = map.getZoom()));
  map.on("moveend", () => {
    const view = map.getBounds();
    if (!postsBox?.contains(view.getNorthEast()) || !postsBox.contains(view.getSouthWest())) fetchPosts();
  });
  map.on("click", ({ point, lngLat }) => touch(point, lngLat.lat, lngLat.lng));
  watch((now, before) => {
    const info = now.setup?.map;
    if (info && info.id !== before.setup?.map?.id) {
      map.jumpTo({ center: info.centre }).setStyle(style(info), { diff: false });
    } else draw(now, before);
  });
  return true;
}

/** @param {number} steps */
export function zoomBy(steps) {
  if (!state.canDrawMap) return;
  zoom = Math.min(map.getMaxZoom(), Math.max(map.getMinZoom(), (state.following ? zoom : map.getZoom()) + steps));
  map.easeTo({ zoom, duration: 200 });
}

/**
 * @param {{x: number, y: number}} point
 * @param {number} lat
 * @param {number} lon
 */
function touch({ x, y }, lat, lon) {
  if (!map.getSource("posts")) return;
  const under = (/** @type {string} */ layer, /** @type {number} */ reach) =>
    map.queryRenderedFeatures([[x - reach, y - reach], [x + reach, y + reach]], { layers: [layer] })[0]?.properties;
  const other = under("other-routes", TOUCH_PX);
  const post = under("posts", 2);
  if (state.sheet?.name === "pick") pick({ lat, lon });
  else if (other) chooseRoute(other.number);
  else if (post) openPost(post.id);
  else if (!state.ride || state.guidance?.state === "arrived") planRoutes({ lat, lon }); // a knock must not end a ride
}

/**
 * @param {string} source
 * @param {GeoJSON.Feature[]} features
 */
function fill(source, features) {
  /** @type {GeoJSONSource | undefined} */ (map.getSource(source))?.setData({ type: "FeatureCollection", features });
}

/**
 * @param {State} now
 * @param {State | null} before null draws everything
 */
function draw(now, before) {
  if (!map.getSource("chair")) return;
  const changed = (/** @type {(keyof State)[]} */ ...keys) => keys.some((key) => !before || now[key] !== before[key]);
  if (changed("sheet", "ride", "visitor")) {
    fill("routes", overlays.routes(now));
    fill("pins", overlays.pins(now));
  }
  // Fixes keep coming while the chair stands still, and each redrawing takes from the battery.
  const hasMoved = !before || JSON.stringify(overlays.chair(now)) !== JSON.stringify(overlays.chair(before));
  if (hasMoved) fill("chair", overlays.chair(now));
  if (changed("posts")) fetchPosts();
  if (!now.ride !== !before?.ride) zoom = now.ride ? RIDE_ZOOM : HOME_ZOOM;

  const answer = now.sheet?.name === "routes" && now.sheet.answer;
  const chair = overlays.chairPlace(now);
  if (answer) {
    if (before?.sheet?.name !== "routes" || before.sheet.answer !== answer) showWhole(answer);
  } else if (now.sheet?.name === "pick" && now.sheet.draft) {
    const place = now.sheet.draft.place ?? now.sheet.draft.saved;
    if (place && before?.sheet?.name !== "pick") map.jumpTo({ center: place, zoom: PICK_ZOOM });
  } else if (now.following && chair && now.position?.on_map !== false && (hasMoved || changed("following", "ride") || now.sheet?.name !== before?.sheet?.name)) {
    const isFirst = !before || !overlays.chairPlace(before);
    map.easeTo({ center: chair, zoom, offset: [0, now.ride ? 25 : 0], duration: isFirst ? 0 : FOLLOW_MS, easing: (t) => t });
  }
}

/** @param {Answer} answer */
function showWhole({ features, from, to, blocked_by }) {
  const bounds = new LngLatBounds();
  for (const point of [from, to, ...blocked_by]) bounds.extend(point);
  for (const route of features) for (const point of route.geometry.coordinates) bounds.extend(/** @type {LonLat} */ (point));
  const panel = document.querySelector(".panel")?.getBoundingClientRect();
  const isBeside = innerWidth > innerHeight;
  const padding = { top: 40, right: 125, bottom: 50 + (isBeside ? 0 : panel?.height ?? 0), left: 30 + (isBeside ? panel?.right ?? 0 : 0) };
  map.fitBounds(bounds, { padding, maxZoom: 18, duration: 300 });
}

/** Fetches a margin too, so that riding along does not ask at every fix. */
async function fetchPosts() {
  const view = map.getBounds();
  const [east, north] = [view.getEast() - view.getWest(), view.getNorth() - view.getSouth()];
  const clamp = (/** @type {number} */ degrees, /** @type {number} */ most) => Math.max(-most, Math.min(most, degrees));
  const box = [view.getWest() - east / 2, view.getSouth() - north / 2, view.getEast() + east / 2, view.getNorth() + north / 2];
  const [w, s, e, n] = box.map((degrees, axis) => clamp(degrees, axis % 2 ? 90 : 180));
  postsBox = new LngLatBounds([w, s, e, n]);
  const number = ++postsAsked;
  const posts = await ask("GET", `/posts?bbox=${[w, s, e, n]}&limit=2000`).catch(() => null); // reconnecting asks again
  if (!posts || number !== postsAsked) return;
  if (posts.truncated) postsBox = view;
  fill("posts", overlays.posts(posts.features));
}
