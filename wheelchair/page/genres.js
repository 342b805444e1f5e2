// What posts are about, in the words that the rider sees.

import { size, w } from "./text.js";

/** @type {Record<string, string>} */
export const BARRIERS = {
  obstacle: w("Can't pass"),
  works: w("Road works"),
  steps: w("Steps"),
  kerb: w("High kerb"),
  slope: w("Too steep"),
  narrow: w("Too narrow"),
  surface: w("Bad surface"),
  "no-sidewalk": w("No sidewalk"),
  "lift-out": w("Lift broken"),
};

/** @type {Record<string, string>} */
export const PLACES = {
  toilet: w("Toilet"),
  lift: w("Lift"),
  ramp: w("Ramp"),
  entrance: w("Entrance"),
  parking: w("Parking"),
  charging: w("Charging"),
  food: w("Food"),
  shop: w("Shop"),
  sight: w("Sight"),
  other: w("Note"),
};

export const GENRES = { ...BARRIERS, ...PLACES };

/** These come and go, so the question is whether they are still there. */
export const PASSING = ["obstacle", "works", "lift-out"];

const WIDTH = { label: w("Width"), shown: (/** @type {number} */ metres) => size(100 * metres), first: 0.8, step: 0.05 };
const SLOPE = { label: w("Slope"), shown: (/** @type {number} */ grade) => `${grade}%`, first: 10, step: 1 };
/** @type {Record<string, typeof WIDTH | undefined>} */
export const MEASURES = {
  kerb: { label: w("Height"), shown: size, first: 8, step: 1 },
  narrow: WIDTH,
  entrance: WIDTH,
  lift: WIDTH,
  slope: SLOPE,
  ramp: SLOPE,
};

/** The name of each facility, and how to say that it is missing. @type {Record<string, [string, string]>} */
export const FACILITIES = {
  chair_fits: [w("A chair fits"), w("A chair does not fit")],
  needs_key: [w("Needs a key"), w("No key needed")],
  ostomate: [w("Ostomate"), w("No ostomate sink")],
  baby_change: [w("Baby changing"), w("No baby changing")],
  adult_change: [w("Adult changing"), w("No adult changing")],
  parking: [w("Accessible parking"), w("No accessible parking")],
  lift: [w("Lift"), w("No lift")],
  toilet: [w("Accessible toilet"), w("No accessible toilet")],
};

/** The facilities worth asking about. @param {string} genre */
export function facilitiesOf(genre) {
  if (genre === "toilet") return ["chair_fits", "needs_key", "ostomate", "baby_change", "adult_change"];
  return ["food", "shop", "sight", "other", "entrance"].includes(genre) ? ["parking", "lift", "toilet"] : [];
}
