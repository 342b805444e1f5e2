// What the state puts on the map, as GeoJSON.

/** @type {(point: Point, properties: object) => GeoJSON.Feature} */
const pin = ({ lon, lat }, properties) => ({ type: "Feature", geometry: { type: "Point", coordinates: [lon, lat] }, properties });

/**
 * @param {State} state
 * @returns {GeoJSON.Feature<GeoJSON.LineString>[]}
 */
export function routes({ sheet, ride }) {
  if (sheet?.name !== "routes") return ride && !ride.blocked_by.length ? [{ ...ride.route, properties: { chosen: true } }] : [];
  return sheet.answer.features.map((route, number) => ({ ...route, properties: { number, chosen: number === sheet.chosen } }));
}

/**
 * One icon for each thing that is still there. The daemon lists the gravest report of a thing first.
 * @param {GeoJSON.Feature<GeoJSON.Point, Post>[]} features
 */
export function posts(features) {
  /** @type {Map<string, GeoJSON.Feature>} */
  const things = new Map();
  for (const { properties: post } of features) {
    const { id, genre, blocks, credibility } = post;
    if (!post.cleared && !things.has(post.thing)) things.set(post.thing, pin(post, { id, genre, blocks, credibility }));
  }
  return [...things.values()];
}

/** @param {State} state */
export function pins({ sheet, ride, visitor }) {
  const trip = sheet?.name === "routes" ? sheet.answer : ride;
  if (!trip) return visitor?.end ? [pin(visitor.end, { icon: "destination" })] : [];
  const blockers = trip.blocked_by.filter(({ post }) => !post); // a post has its own icon
  const worst = sheet?.name === "routes" && sheet.answer.features[sheet.chosen]?.properties.worst_spot;
  return [
    ...(worst ? [pin(worst, { icon: "worst-spot" })] : []),
    ...blockers.map((blocker) => pin(blocker, { icon: "blocker" })),
    ...("via" in trip ? (trip.via ?? []) : []).map((stop) => pin(stop, { icon: "destination" })),
    pin(trip.to, { icon: "destination" }),
  ];
}

/**
 * Where to show the chair: on its route while it is following one, which hides the receiver's wandering.
 * @param {State} state
 * @returns {Place | null}
 */
export function chairPlace({ position, guidance }) {
  if (position?.lat === undefined || position.lon === undefined) return null;
  if (guidance?.state === "on-route" && position.here) return guidance;
  return { lat: position.lat, lon: position.lon, heading_deg: position.heading_deg };
}

/** @param {State} state */
export function chair(state) {
  const place = chairPlace(state);
  if (!place) return [];
  const isLost = !state.position?.here || !state.connected;
  const icon = isLost ? "chair-lost" : typeof place.heading_deg === "number" ? "chair" : "chair-still";
  return [pin(place, { icon, heading_deg: place.heading_deg ?? 0 })];
}
