// What the state puts on the map, as GeoJSON.

const TURNS_FROM_MPS = 0.5; // a receiver's heading means nothing when it is slower

/** @type {(point: Point, icon: string) => GeoJSON.Feature} */
const pin = ({ lon, lat }, icon) => ({ type: "Feature", geometry: { type: "Point", coordinates: [lon, lat] }, properties: { icon } });

/** @param {State} state */
export const tripOf = ({ sheet, ride }) => (sheet?.name === "routes" ? sheet.answer : ride);

/**
 * @param {State} state
 * @returns {GeoJSON.Feature<GeoJSON.LineString>[]}
 */
export function routes({ sheet, ride }) {
  if (sheet?.name !== "routes") return ride && !ride.blocked_by.length ? [{ ...ride.route, properties: { chosen: true } }] : [];
  return sheet.answer.features.map((route, number) => ({ ...route, properties: { number, chosen: number === sheet.chosen } }));
}

/** @param {State} state */
export function pins(state) {
  const [{ sheet, visitor }, trip] = [state, tripOf(state)];
  if (!trip) return visitor?.end ? [pin(visitor.end, "end arrive")] : [];
  const blockers = trip.blocked_by.filter(({ post }) => !post); // a post has its own icon
  const worst = sheet?.name === "routes" && sheet.answer.features[sheet.chosen]?.properties.worst_spot;
  return [
    ...(worst ? [pin(worst, "difficult warning")] : []),
    ...blockers.map((blocker) => pin(blocker, "blocked close")),
    ...[...("via" in trip ? (trip.via ?? []) : []), trip.to].map((stop) => pin(stop, "end arrive")),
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
  return { lat: position.lat, lon: position.lon, heading_deg: (position.speed_mps ?? 0) >= TURNS_FROM_MPS ? position.heading_deg : null };
}
