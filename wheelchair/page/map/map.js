// Keeps MapLibre in step with the state, and turns touches on the map into actions.

import { LngLatBounds, Map as MapLibre, Marker } from "/page/vendor/maplibre-gl/maplibre-gl.mjs";
import { openNearby, openPost, pick } from "../actions/posting.js";
import { chooseRoute, planRoutes } from "../actions/routing.js";
import { pixels } from "../input/controls.js";
import { themeOf } from "../showing.js";
import { state, update, watch } from "../state.js";
import { aim, camera, changeZoom, freeArea } from "./camera.js";
import { painted } from "./handle.js";
import { drawIcon, PIXEL_RATIO } from "./icons.js";
import * as overlays from "./overlays.js";
import { style, WAYS_FROM_ZOOM } from "./style.js";

/** @typedef {import("/page/vendor/maplibre-gl/maplibre-gl.mjs").GeoJSONSource} GeoJSONSource */

const ICON_CELL_MM = 15;
const EQUATOR_M = 40075017;
const MARGIN = 0.35; // of the view, fetched on each side, so that riding along does not ask at every fix

/** @type {MapLibre} */
export let map;
/** @type {Marker} */
let chair;
/** @type {State | null} what the map shows; it is not drawn while a sheet covers it */
let drawn = null;
let styled = "";
/** @type {{box: LngLatBounds, zoom: number} | null} */
let fetched = null;

/** @returns {boolean} false where the browser has no WebGL 2 */
export function showMap() {
  try {
    const still = { dragRotate: false, touchPitch: false, doubleClickZoom: false, keyboard: false, clickTolerance: pixels(state.visitor ? 1 : 8) };
    const center = state.setup?.map?.centre;
    map = new MapLibre({ container: "map", minZoom: 12, maxZoom: 20, center, zoom: camera.zoom, attributionControl: false, fadeDuration: 0, validateStyle: false, ...still });
  } catch {
    return false;
  }
  map.getCanvas().tabIndex = -1;
  map.touchZoomRotate.disableRotation();
  map.setMissingStyleImageResolver((name) => void map.addImage(name, drawIcon(name, pixels(1)), { pixelRatio: PIXEL_RATIO }));
  chair = new Marker({ element: document.createElement("div"), className: "chair", rotationAlignment: "map", subpixelPositioning: true });
  map.on("style.load", () => {
    drawn = fetched = null;
    draw(state);
  });
  map.on("dragstart", () => state.sheet || update({ following: false }));
  map.on("zoomend", (event) => event.originalEvent && (camera.zoom = map.getZoom()));
  // While it follows, the chair stands still on the screen and the map glides under it.
  map.on("move", () => camera.carriesChair && chair.setLngLat(map.getCenter()));
  map.on("moveend", fetchAround);
  map.on("resize", () => ((drawn = null), draw(state)));
  if (state.visitor) map.on("click", ({ point }) => touch(point));
  let isDue = false;
  // The controls are painted first, so that a touch is answered before the map has caught up.
  watch(async () => {
    if (isDue) return;
    isDue = true;
    await painted();
    isDue = false;
    draw(state);
  });
  draw(state);
  return true;
}

/** @param {number} steps */
export const zoomBy = (steps) => changeZoom(map, steps);

/** @type {(right: number, down: number) => void} */
export function panBy(right, down) {
  const step = Math.min(freeArea().width, freeArea().height) / 3;
  map.panBy([right * step, down * step], { duration: 200 });
}

/** @param {Spot} spot */
export function touch({ x, y }) {
  if (!drawn) return;
  const { sheet, ride } = state;
  const { lat, lng: lon } = map.unproject([x, y]).wrap();
  const under = (/** @type {string} */ layer, reach = pixels(2)) => map.queryRenderedFeatures([[x - reach, y - reach], [x + reach, y + reach]], { layers: [layer] })[0]?.properties;
  const [other, post] = [under("other-routes"), under("posts")];
  if (sheet?.name === "pick") pick({ lat, lon });
  else if (other) chooseRoute(other.number);
  else if (ride && !sheet) return; // a knock must not hide the guidance
  else if (post) post.count > 1 ? openNearby({ lat: post.lat, lon: post.lon }) : openPost(post.id);
  else if (sheet?.name === "look") map.easeTo({ center: [lon, lat], duration: 200 });
  else if (!sheet) planRoutes({ lat, lon });
}

/** An address is fetched and read by MapLibre's worker, so that it holds up no touch. @type {(source: string, data: GeoJSON.Feature[] | string) => void} */
function fill(source, data) {
  /** @type {GeoJSONSource | undefined} */ (map.getSource(source))?.setData(typeof data === "string" ? location.origin + data : { type: "FeatureCollection", features: data });
}

/** @param {State} now */
function draw(now) {
  const info = now.setup?.map;
  if (!info || !document.querySelector(".window")) return;
  if (styled !== info.id + themeOf(now)) {
    if (!styled.startsWith(info.id)) map.jumpTo({ center: info.centre });
    [styled, drawn] = [info.id + themeOf(now), null];
    return void map.setStyle(style(info, themeOf(now), pixels(1)), { diff: false, validate: false });
  }
  if (!map.getSource("posts")) return;
  const before = drawn;
  const changed = (/** @type {(state: State) => unknown} */ part) => !before || JSON.stringify(part(now)) !== JSON.stringify(part(before));
  drawn = now;
  if (!before || overlays.tripOf(now) !== overlays.tripOf(before) || changed(({ sheet, visitor }) => [sheet?.name === "routes" && sheet.chosen, visitor?.end])) {
    fill("routes", overlays.routes(now));
    fill("pins", overlays.pins(now));
  }
  const isStale = changed(({ posts, rider, visitor }) => [posts?.version, rider?.limits, rider?.pushed, visitor?.profile]);
  if (isStale) fetched = null;
  map.dragPan[now.ride && !now.sheet ? "disable" : "enable"]();
  aim(map, now, before);
  drawChair(now);
  if (isStale) fetchAround();
}

/** @param {State} now */
function drawChair(now) {
  const place = overlays.chairPlace(now);
  if (!place) return void chair.remove();
  chair.setLngLat(camera.carriesChair ? map.getCenter() : place).setRotation(place.heading_deg ?? 0);
  chair.getElement().dataset.look = !now.position?.here || !now.connected ? "lost" : typeof place.heading_deg === "number" ? "moving" : "still";
  if (!chair.getElement().isConnected) chair.addTo(map);
}

function fetchAround() {
  const [view, zoom] = [map.getBounds(), Math.floor(map.getZoom())];
  if (!drawn?.connected || (fetched?.zoom === zoom && fetched.box.contains(view.getNorthEast()) && fetched.box.contains(view.getSouthWest()))) return;
  const [east, north] = [MARGIN * (view.getEast() - view.getWest()), MARGIN * (view.getNorth() - view.getSouth())];
  const box = [view.getWest() - east, view.getSouth() - north, view.getEast() + east, view.getNorth() + north];
  const [w, s, e, n] = box.map((degrees, axis) => (axis % 2 ? Math.max(-90, Math.min(90, degrees)) : Math.max(-180, Math.min(180, degrees))));
  fetched = { box: new LngLatBounds([w, s, e, n]), zoom };
  const query = `bbox=${[w, s, e, n]}${state.visitor?.profile ? `&profile=${encodeURIComponent(state.visitor.profile)}` : ""}`;
  const metresPerPixel = (EQUATOR_M * Math.cos((Math.round((s + n) / 2) * Math.PI) / 180)) / (512 * 2 ** zoom);
  fill("posts", `/api/posts/icons?${query}&cell_m=${Math.max(0.1, pixels(ICON_CELL_MM) * metresPerPixel)}`);
  if (zoom >= WAYS_FROM_ZOOM) fill("wheels", `/api/ways?${query}`);
}
