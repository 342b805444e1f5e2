// What posts are about, in the words that the rider sees.

/** @type {Record<string, string>} */
export const BARRIERS = {
  obstacle: "Can't pass",
  works: "Road works",
  steps: "Steps",
  kerb: "High kerb",
  slope: "Too steep",
  narrow: "Too narrow",
  surface: "Bad surface",
  "no-sidewalk": "No sidewalk",
  "lift-out": "Lift broken",
};

/** @type {Record<string, string>} */
export const PLACES = {
  toilet: "Toilet",
  lift: "Lift",
  ramp: "Ramp",
  entrance: "Entrance",
  parking: "Parking",
  charging: "Charging",
  food: "Food",
  shop: "Shop",
  sight: "Sight",
  other: "Note",
};

export const GENRES = { ...BARRIERS, ...PLACES };

/** These come and go, so the question is whether they are still there. */
export const PASSING = ["obstacle", "works", "lift-out"];

const WIDTH = { label: "Width", unit: "m", first: 0.8, step: 0.05 };
const SLOPE = { label: "Slope", unit: "%", first: 10, step: 1 };
/** @type {Record<string, typeof WIDTH | undefined>} */
export const MEASURES = {
  kerb: { label: "Height", unit: "cm", first: 8, step: 1 },
  narrow: WIDTH,
  entrance: WIDTH,
  lift: WIDTH,
  slope: SLOPE,
  ramp: SLOPE,
};

/** The name of each facility, and how to say that it is missing. @type {Record<string, [string, string]>} */
export const FACILITIES = {
  chair_fits: ["A chair fits", "A chair does not fit"],
  needs_key: ["Needs a key", "No key needed"],
  ostomate: ["Ostomate", "No ostomate sink"],
  baby_change: ["Baby changing", "No baby changing"],
  adult_change: ["Adult changing", "No adult changing"],
  parking: ["Accessible parking", "No accessible parking"],
  lift: ["Lift", "No lift"],
  toilet: ["Accessible toilet", "No accessible toilet"],
};

/** The facilities worth asking about. @param {string} genre */
export function facilitiesOf(genre) {
  if (genre === "toilet") return ["chair_fits", "needs_key", "ostomate", "baby_change", "adult_change"];
  return ["food", "shop", "sight", "other", "entrance"].includes(genre) ? ["parking", "lift", "toilet"] : [];
}
