// How the map looks. It names no glyph server and no sprite, so nothing is fetched but our own tiles.

/** @typedef {import("/page/vendor/maplibre-gl/maplibre-gl.mjs").StyleSpecification} Style */

export const OVERLAYS = /** @type {const} */ (["routes", "posts", "pins", "chair"]);

const FONT = ["Atkinson Hyperlegible", "sans-serif"];
const ROADS = ["service", "street", "road", "main", "motorway"];
const ROUND = { "line-cap": "round", "line-join": "round" };
const ALWAYS = { "icon-allow-overlap": true, "icon-ignore-placement": false };
const CLASS = ["get", "class"];

const isOneOf = (/** @type {string[]} */ ...classes) => ["in", CLASS, ["literal", classes]];
const byZoom = (/** @type {unknown} */ far, /** @type {unknown} */ near) =>
  ["interpolate", ["exponential", 1.7], ["zoom"], 13, far, 19, near];
const roadWidth = (/** @type {number} */ extra) =>
  byZoom(["match", CLASS, ["main", "motorway"], 3 + extra, 1 + extra], ["match", CLASS, "service", 16 + extra, "street", 42 + extra, 60 + extra]);

/** @type {(id: string, layer: string, type: string, filter: unknown, rest: object) => object} */
const tiled = (id, layer, type, filter, rest) => ({ id, source: "tiles", "source-layer": layer, type, filter, ...rest });

/** @type {(id: string, filter: unknown, colour: unknown, width: unknown, dashes?: number[]) => object} */
const way = (id, filter, colour, width, dashes) =>
  tiled(id, "ways", "line", filter, {
    layout: dashes ? {} : ROUND,
    paint: { "line-color": colour, "line-width": width, ...(dashes && { "line-dasharray": dashes }) },
  });

/** @type {(id: string, chosen: boolean, colour: string, width: number) => object} */
const route = (id, chosen, colour, width) => ({
  id,
  source: "routes",
  type: "line",
  filter: ["==", ["get", "chosen"], chosen],
  layout: ROUND,
  paint: { "line-color": colour, "line-width": width },
});

const LABEL = { "text-color": "#27313d", "text-halo-color": "#fff", "text-halo-width": 2 };

const LAYERS = [
  { id: "ground", type: "background", paint: { "background-color": "#efece4" } },
  tiled("land", "areas", "fill", isOneOf("green", "square"), {
    paint: { "fill-color": ["match", CLASS, "green", "#c9e2b8", "#e2e0ea"] },
  }),
  tiled("water", "areas", "fill", isOneOf("water"), { paint: { "fill-color": "#a9d0ea" } }),
  tiled("buildings", "areas", "fill", isOneOf("building"), {
    paint: { "fill-color": "#ddd7cb", "fill-outline-color": "#c8c0b1" },
  }),
  way("rivers", isOneOf("river"), "#a9d0ea", byZoom(1.5, 14)),
  way("underground", isOneOf("underground"), "#c3c0cc", byZoom(0.5, 4), [2, 2]),
  way("road-edges", isOneOf(...ROADS), "#c4bfb2", roadWidth(2)),
  way("roads", isOneOf(...ROADS), ["match", CLASS, "main", "#fdeab8", "motorway", "#e3d9cf", "#fff"], roadWidth(0)),
  way("rails", isOneOf("rail"), "#8d8d96", byZoom(0.7, 4), [4, 2]),
  way("footways", isOneOf("footway"), "#8a9a91", byZoom(0.3, 5)),
  way("crossings", isOneOf("crossing"), "#8a9a91", byZoom(0.3, 11), [0.3, 0.3]),
  way("steps", isOneOf("steps"), "#a4161a", byZoom(0.5, 14), [0.2, 0.2]),
  route("other-route-edges", false, "#44566c", 9),
  route("other-routes", false, "#c3d3e8", 6),
  route("route-edge", true, "#fff", 13),
  route("route", true, "#0b57d0", 8),
  tiled("places", "points", "symbol", isOneOf("place"), {
    minzoom: 16.5,
    layout: { "text-field": ["get", "name"], "text-font": FONT, "text-size": 14, "text-padding": 14 },
    paint: { ...LABEL, "text-color": "#5b4a36" },
  }),
  tiled("street-names", "ways", "symbol", ["all", ["has", "name"], ["!", isOneOf("underground")]], {
    minzoom: 14,
    layout: { "symbol-placement": "line", "text-field": ["get", "name"], "text-font": FONT, "text-size": 15 },
    paint: LABEL,
  }),
  tiled("facilities", "points", "symbol", isOneOf("toilet", "lift", "barrier"), {
    minzoom: 16,
    layout: { "icon-image": ["concat", "map-", CLASS], "icon-size": ["match", CLASS, "barrier", 0.3, 0.6] },
  }),
  tiled("stations", "points", "symbol", isOneOf("station"), {
    layout: {
      "icon-image": "map-station",
      "icon-size": 0.7,
      "text-field": ["get", "name"],
      "text-font": FONT,
      "text-size": 15,
      "text-anchor": "top",
      "text-offset": [0, 1],
      "text-optional": true,
    },
    paint: LABEL,
  }),
  {
    id: "posts",
    source: "posts",
    type: "symbol",
    layout: {
      "icon-image": ["concat", ["get", "genre"], ["case", ["get", "blocks"], "-blocks", ""]],
      "icon-size": byZoom(0.7, 1.2),
      "icon-allow-overlap": ["step", ["zoom"], false, 16, true],
      "symbol-sort-key": ["case", ["get", "blocks"], -2, ["-", ["get", "credibility"]]],
    },
  },
  { id: "pins", source: "pins", type: "symbol", layout: { "icon-image": ["get", "icon"], ...ALWAYS } },
  {
    id: "chair",
    source: "chair",
    type: "symbol",
    layout: {
      "icon-image": ["get", "icon"],
      "icon-size": ["match", ["get", "icon"], "chair", 1, 0.7],
      "icon-rotate": ["get", "heading_deg"],
      "icon-rotation-alignment": "map",
      "icon-allow-overlap": true,
      "icon-ignore-placement": true,
    },
  },
];

/**
 * @param {MapInfo} info
 * @returns {Style}
 */
export function style(info) {
  const empty = { type: "geojson", data: { type: "FeatureCollection", features: [] } };
  const [minzoom, maxzoom] = info.zooms;
  const tiles = { type: "vector", tiles: [`${location.origin}/tiles/{z}/{x}/{y}?map=${info.id}`], minzoom, maxzoom };
  const sources = { tiles, ...Object.fromEntries(OVERLAYS.map((name) => [name, empty])) };
  return /** @type {Style} */ (/** @type {unknown} */ ({ version: 8, sources, layers: LAYERS }));
}
