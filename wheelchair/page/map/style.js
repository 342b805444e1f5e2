// How the map looks. It names no glyph server and no sprite, so nothing is fetched but our own tiles.

import { BARRIERS } from "../genres.js";

/** @typedef {import("/page/vendor/maplibre-gl/maplibre-gl.mjs").StyleSpecification} Style */

export const WAYS_FROM_ZOOM = 16;

const DAY = {
  ...{ ground: "#f3f1ea", green: "#d3e6c5", square: "#e8e6ee", water: "#b5d7ee", building: "#e4dfd5", wall: "#d3ccbf" },
  ...{ road: "#fff", main: "#fdf0cb", motorway: "#e6ded6", edge: "#cfcabe", rail: "#9a9aa3", ink: "#1c2733", halo: "#fff", place: "#4d3f2e" },
  ...{ unknown: "#78838e", passable: "#2f8a62", difficult: "#b86a00", blocked: "#b3181d", route: "#0b57d0", other: "#b9cdea", otherEdge: "#44566c" },
};
const NIGHT = {
  ...{ ground: "#131a23", green: "#172a22", square: "#1d2330", water: "#10283c", building: "#1d2530", wall: "#29323f" },
  ...{ road: "#2f3946", main: "#47452f", motorway: "#35322f", edge: "#0d1219", rail: "#5b6470", ink: "#e8edf3", halo: "#0b1017", place: "#d9cdb9" },
  ...{ unknown: "#7d8895", passable: "#4aa97f", difficult: "#e9a83a", blocked: "#f0686c", route: "#7db2ff", other: "#3c526f", otherEdge: "#a9bbd3" },
};

const FONT = ["Atkinson Hyperlegible", "sans-serif"];
const ROADS = ["service", "street", "road", "main", "motorway"];
const ROUND = { "line-cap": "round", "line-join": "round" };
const [CLASS, THING, VERDICT] = ["class", "thing", "verdict"].map((name) => ["get", name]);
const IS_LINE = ["==", ["geometry-type"], "LineString"];

const isOneOf = (/** @type {unknown} */ what, /** @type {string[]} */ ...values) => ["in", what, ["literal", values]];
const byZoom = (/** @type {unknown} */ far, /** @type {unknown} */ near) => ["interpolate", ["exponential", 1.7], ["zoom"], 13, far, 19, near];
const roadWidth = (/** @type {number} */ extra) =>
  byZoom(["match", CLASS, ["main", "motorway"], 3 + extra, 1 + extra], ["match", CLASS, "service", 16 + extra, "street", 42 + extra, 60 + extra]);

/** @type {(id: string, layer: string, type: string, classes: string[], rest: object) => object} */
const tiled = (id, layer, type, classes, rest) => ({ id, source: "tiles", "source-layer": layer, type, filter: isOneOf(CLASS, ...classes), ...rest });

/** @type {(colour: unknown, width: unknown, dashes?: number[]) => object} */
const stroke = (colour, width, dashes) => ({
  layout: dashes?.[0] ? {} : ROUND,
  paint: { "line-color": colour, "line-width": width, ...(dashes && { "line-dasharray": dashes }) },
});

/** @type {(id: string, classes: string[], look: object) => object} */
const way = (id, classes, look) => tiled(id, "ways", "line", classes, look);

/** @param {typeof DAY} colours */
const ground = (colours) => [
  { id: "ground", type: "background", paint: { "background-color": colours.ground } },
  tiled("land", "areas", "fill", ["green", "square", "water"], {
    paint: { "fill-color": ["match", CLASS, "green", colours.green, "water", colours.water, colours.square] },
  }),
  tiled("buildings", "areas", "fill", ["building"], { paint: { "fill-color": colours.building, "fill-outline-color": colours.wall } }),
  way("rivers", ["river"], stroke(colours.water, byZoom(1.5, 14))),
  way("road-edges", ROADS, stroke(colours.edge, roadWidth(2))),
  way("roads", ROADS, stroke(["match", CLASS, "main", colours.main, "motorway", colours.motorway, colours.road], roadWidth(0))),
  way("rails", ["rail"], stroke(colours.rail, byZoom(0.7, 3), [6, 3])),
  way("footways", ["footway"], stroke(colours.unknown, byZoom(0.4, 5), [1, 0.8])),
  way("crossings", ["crossing", "steps"], stroke(colours.unknown, byZoom(0.3, 9), [0.2, 0.7])),
];

/** The ways as this rider finds them. Each verdict has its own shape, as in the key. @param {typeof DAY} colours */
function forWheels(colours) {
  const colour = ["match", VERDICT, "passable", colours.passable, "difficult", colours.difficult, "blocked", colours.blocked, colours.unknown];
  const isHard = isOneOf(VERDICT, "difficult", "blocked");
  /** @type {(id: string, type: string, filter: unknown[], rest: object, minzoom?: number) => object} */
  const layer = (id, type, filter, rest, minzoom = WAYS_FROM_ZOOM) => ({ id, source: "wheels", type, minzoom, filter: ["all", ...filter], ...rest });
  const mark = ["concat", VERDICT, " ", ["match", THING, "slope", "uphill", "lift", "lift", ["match", VERDICT, "blocked", "close", "difficult", "alert", "passable", "yes", "unknown"]]];
  return {
    lines: [
      layer("sidewalks", "line", [IS_LINE, isOneOf(THING, "way", "slope")], stroke(colour, byZoom(0.4, 5.5))),
      layer("crossing-ground", "line", [IS_LINE, isOneOf(THING, "crossing", "steps")], stroke(colours.road, byZoom(0.3, 11), [1, 0])),
      layer("wheel-crossings", "line", [IS_LINE, isOneOf(THING, "crossing")], stroke(colour, byZoom(0.3, 11), [0.3, 0.3])),
      layer("steps", "line", [IS_LINE, isOneOf(THING, "steps")], stroke(colour, byZoom(2, 18), [0.15, 0.15])),
    ],
    marks: [
      layer("way-marks", "symbol", [IS_LINE, isHard, ["any", ["!=", THING, "steps"], ["==", VERDICT, "difficult"]]], {
        layout: { "symbol-placement": "line", "symbol-spacing": 90, "icon-image": mark, "icon-size": byZoom(0.3, 0.6), "icon-rotation-alignment": "viewport", "icon-padding": 6 },
      }),
      layer("easy-kerbs", "symbol", [["!", IS_LINE], ["!", isHard], ["==", THING, "kerb"]], { layout: { "icon-image": mark, "icon-size": 0.36, "icon-padding": 0 } }, 17.5),
      layer("hard-spots", "symbol", [["!", IS_LINE], isHard, ["!=", THING, "lift"]], { layout: { "icon-image": mark, "icon-size": byZoom(0.3, 0.65), "icon-padding": 0 } }),
      layer("lifts", "symbol", [["==", THING, "lift"]], { layout: { "icon-image": ["case", isHard, mark, "mapped lift"], "icon-size": 0.6 } }),
    ],
  };
}

/** @type {(colours: typeof DAY, mm: number) => object[]} */
function routes(colours, mm) {
  /** @type {(id: string, chosen: boolean, colour: string, widthMm: number) => object} */
  const route = (id, chosen, colour, widthMm) => ({ id, source: "routes", type: "line", filter: ["==", ["get", "chosen"], chosen], ...stroke(colour, widthMm * mm) });
  return [
    route("other-route-edges", false, colours.otherEdge, 1.6),
    route("other-routes", false, colours.other, 1.1),
    route("route-edge", true, colours.halo, 2.6),
    route("route", true, colours.route, 1.7),
  ];
}

/** @type {(colours: typeof DAY, mm: number) => object[]} */
function labels(colours, mm) {
  const text = { "text-field": ["get", "name"], "text-font": FONT, "text-size": 2.8 * mm };
  const paint = { "text-color": colours.ink, "text-halo-color": colours.halo, "text-halo-width": 2 };
  return [
    tiled("places", "points", "symbol", ["place"], { minzoom: 17, layout: { ...text, "text-size": 2.6 * mm, "text-padding": 8 * mm }, paint: { ...paint, "text-color": colours.place } }),
    tiled("street-names", "ways", "symbol", [...ROADS, "footway"], { minzoom: 14, layout: { ...text, "symbol-placement": "line" }, paint }),
    tiled("toilets", "points", "symbol", ["toilet"], { minzoom: 16, layout: { "icon-image": "mapped toilet", "icon-size": 0.6 } }),
    tiled("stations", "points", "symbol", ["station"], {
      layout: { ...text, "icon-image": "mapped station", "icon-size": 0.7, "text-anchor": "top", "text-offset": [0, 1.1], "text-optional": true },
      paint,
    }),
  ];
}

/** @type {(colours: typeof DAY, mm: number) => object[]} */
function icons(colours, mm) {
  const badge = ["case", ["get", "blocks"], "blocked ", isOneOf(["get", "genre"], ...Object.keys(BARRIERS)), "difficult ", "passable "];
  const count = { "text-field": ["case", [">", ["get", "count"], 1], ["to-string", ["get", "count"]], ""], "text-font": ["Atkinson Hyperlegible Bold", ...FONT] };
  return [
    {
      id: "posts",
      source: "posts",
      type: "symbol",
      layout: {
        ...{ "icon-image": ["concat", badge, ["get", "genre"]], "icon-size": byZoom(0.75, 1.1), "icon-overlap": "cooperative", "symbol-sort-key": ["get", "rank"] },
        ...{ ...count, "text-size": 3 * mm, "text-anchor": "left", "text-offset": [0.8, -0.9], "text-overlap": "cooperative" },
      },
      paint: { "text-color": colours.ink, "text-halo-color": colours.halo, "text-halo-width": 3 },
    },
    { id: "pins", source: "pins", type: "symbol", layout: { "icon-image": ["get", "icon"], "icon-size": 0.85, "icon-overlap": "cooperative" } },
  ];
}

/** @type {(info: MapInfo, theme: string, pixelsPerMm: number) => Style} */
export function style(info, theme, pixelsPerMm) {
  const colours = theme === "night" ? NIGHT : DAY;
  const empty = { type: "geojson", data: { type: "FeatureCollection", features: [] }, maxzoom: 17 };
  const [minzoom, maxzoom] = info.zooms;
  const tiles = { type: "vector", tiles: [`${location.origin}/tiles/{z}/{x}/{y}?map=${info.id}`], minzoom, maxzoom };
  const { lines, marks } = forWheels(colours);
  const layers = [...ground(colours), ...lines, ...routes(colours, pixelsPerMm), ...labels(colours, pixelsPerMm), ...marks, ...icons(colours, pixelsPerMm)];
  return /** @type {Style} */ (/** @type {unknown} */ ({ version: 8, sources: { tiles, wheels: empty, routes: empty, posts: empty, pins: empty }, layers }));
}
