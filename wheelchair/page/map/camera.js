// Where the map looks: at the chair, with the way ahead at the top, or at the whole of a trip.

import { LngLatBounds } from "/page/vendor/maplibre-gl/maplibre-gl.mjs";
import { pixels } from "../input/controls.js";
import { chairPlace } from "./overlays.js";

/** @typedef {import("/page/vendor/maplibre-gl/maplibre-gl.mjs").Map} MapLibre */

const HOME_ZOOM = 16.4;
const RIDE_ZOOM = 17.6;
const PICK_ZOOM = 18.5;
const LONGEST_GLIDE_MS = 1200;
const AHEAD = 0.45; // of the free area, kept in front of the chair

/** The same scale in millimetres, however fine the screen. @param {number} zoom */
const zoomFor = (zoom) => zoom + Math.max(0, Math.log2(pixels(1) / 5.25));

/** `zoom` is the one wanted while following; the map may still be on its way there. */
export const camera = { zoom: zoomFor(HOME_ZOOM), carriesChair: false };
let followed = "";
let followedMs = 0;

/** The part of the screen that no card or control covers. */
export function freeArea() {
  const box = document.querySelector(".window")?.getBoundingClientRect();
  const isUsable = box && Math.min(box.width, box.height) > pixels(12) && box.left >= 0 && box.right <= innerWidth;
  return isUsable ? box : new DOMRect(0, 0, innerWidth, innerHeight);
}

function padding(inset = 0, ahead = 0) {
  const { left, top, right, bottom, height } = freeArea();
  return { left: left + inset, top: top + inset + ahead * height, right: innerWidth - right + inset, bottom: innerHeight - bottom + inset };
}

/** @type {(map: MapLibre, steps: number) => void} */
export function changeZoom(map, steps) {
  camera.zoom = Math.min(map.getMaxZoom(), Math.max(map.getMinZoom(), (camera.carriesChair ? camera.zoom : map.getZoom()) + steps));
  map.easeTo({ zoom: camera.zoom, duration: 200 });
}

/** @type {(map: MapLibre, now: State, before: State | null) => void} */
export function aim(map, now, before) {
  const { sheet, ride, following, position } = now;
  const place = chairPlace(now);
  const isNew = sheet?.name !== before?.sheet?.name;
  const wasCarrying = camera.carriesChair;
  if (Boolean(ride) !== Boolean(before?.ride)) camera.zoom = zoomFor(ride ? RIDE_ZOOM : HOME_ZOOM);
  camera.carriesChair = Boolean(!sheet && place && (following || ride) && position?.on_map !== false);
  if (sheet?.name === "routes") {
    if (before?.sheet?.name !== "routes" || before.sheet.answer !== sheet.answer) showWhole(map, sheet.answer);
  } else if (sheet && isNew) {
    const draft = "draft" in sheet ? sheet.draft : null;
    const spot = draft?.place ?? draft?.saved;
    map.stop().jumpTo({ padding: padding(), bearing: 0, ...(spot && { center: spot, zoom: zoomFor(PICK_ZOOM) }) });
  } else if (camera.carriesChair && place) follow(map, place, Boolean(ride), !wasCarrying || !before);
  else if (!sheet && isNew) map.jumpTo({ padding: padding() });
}

/** Each glide lasts as long as the last fix took to come, so the map moves without a stop. @type {(map: MapLibre, place: Place, isRiding: boolean, isFirst: boolean) => void} */
function follow(map, place, isRiding, isFirst) {
  const view = { center: place, zoom: camera.zoom, bearing: place.heading_deg ?? map.getBearing(), padding: padding(0, isRiding ? AHEAD : 0) };
  // Fixes keep coming while the chair stands still, and each redrawing takes from the battery.
  const wanted = JSON.stringify([place.lat, place.lon, place.heading_deg, view.padding, isRiding]);
  if (wanted === followed && !isFirst) return;
  const duration = isFirst ? 0 : Math.min(LONGEST_GLIDE_MS, Math.max(300, 1.1 * (performance.now() - followedMs)));
  [followed, followedMs] = [wanted, performance.now()];
  map.easeTo({ ...view, duration, easing: (share) => share });
}

/** @type {(map: MapLibre, answer: Answer) => void} */
function showWhole(map, { features, from, to, blocked_by }) {
  const bounds = new LngLatBounds();
  for (const point of [from, to, ...blocked_by]) bounds.extend(point);
  for (const route of features) for (const point of route.geometry.coordinates) bounds.extend(/** @type {LonLat} */ (point));
  map.stop().jumpTo({ padding: padding(pixels(4)) }).fitBounds(bounds, { maxZoom: 18, bearing: 0, animate: false });
}
