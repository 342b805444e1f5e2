// The map as the rest of the page knows it. MapLibre is large, so it is loaded once the controls are there.

import { update } from "../state.js";

/** @type {typeof import("./map.js") | null} */
let loaded = null;

export const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export async function loadMap() {
  await painted();
  const module = await import("./map.js");
  await painted();
  if (module.showMap()) loaded = module;
  else update({ canDrawMap: false });
}

/** @param {number} steps */
export const zoomBy = (steps) => loaded?.zoomBy(steps);

/** @type {(right: number, down: number) => void} */
export const panBy = (right, down) => loaded?.panBy(right, down);

/** @param {Spot} spot */
export const touchMap = (spot) => loaded?.touch(spot);

/** @returns {Point | null} */
export function mapCentre() {
  const centre = loaded?.map.getCenter();
  return centre ? { lat: centre.lat, lon: centre.wrap().lng } : null;
}
