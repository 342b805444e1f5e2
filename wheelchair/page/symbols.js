// Line drawings on a 24 by 24 grid, for buttons and for the map alike.

const ring = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;

/** @type {Record<string, string>} */
export const SYMBOLS = {
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  locate: `${ring(12, 12, 6)}M12 2v4M12 18v4M2 12h4M18 12h4M12 12h.01`,
  close: "M6 6l12 12M18 6L6 18",
  warning: "M12 3L2 20h20zM12 10v4M12 17h.01",
  go: "M4 12h15M13 6l6 6-6 6",
  more: "M5 9l7 7 7-7",
  unknown: "M8 8a4 4 0 1 1 6 3.5c-1.5 1-2 2-2 3.5M12 20h.01",
  yes: "M4 13l5 5L20 7",
  "so-so": "M4 13c3-5 5-3 8-1s5 4 8-1",
  undo: "M8 4L3 9l5 5M3 9h11a5.5 5.5 0 0 1 0 11H9",

  depart: "M12 21V4M6 10l6-6 6 6",
  straight: "M12 21V4M6 10l6-6 6 6",
  "slight-right": "M8 21v-8l9-9M10 4h7v7",
  right: "M6 21v-9a3 3 0 0 1 3-3h11M15 4l5 5-5 5",
  "sharp-right": "M6 21V5l13 12M19 10v7h-7",
  back: "M17 21V8a4.5 4.5 0 0 0-9 0v9M3 12l5 5 5-5",
  "sharp-left": "M18 21V5L5 17M5 10v7h7",
  left: "M18 21v-9a3 3 0 0 0-3-3H4M9 4L4 9l5 5",
  "slight-left": "M16 21v-8L7 4M14 4H7v7",
  arrive: "M6 22V3M6 4h13l-3 4.5 3 4.5H6",

  obstacle: `${ring(12, 12, 9)}M7 12h10`,
  works: "M3 21h18M6 21l5-17h2l5 17M9 11h6M7.5 16h9",
  steps: "M2 20h5v-5h5v-5h5V5h5",
  kerb: "M2 18h10V8h10M2 22h20",
  slope: "M2 19h20V6z",
  narrow: "M4 3l5 6v6l-5 6M20 3l-5 6v6l5 6",
  surface: "M2 15l4-5 4 6 4-8 4 7 4-3M2 20h20",
  "no-sidewalk": "M7 3L4 21M17 3l3 18M9 9l6 6M15 9l-6 6",
  "lift-out": "M4 3h16v18H4zM8 8l8 8M16 8l-8 8",
  lift: "M4 3h16v18H4zM9 10l3-3 3 3M9 14l3 3 3-3",
  toilet: "M2 8l2 8 2.5-6L9 16l2-8M22 9.5a4 4 0 1 0 0 5",
  ramp: "M2 20h20v-9zM7 10l8-4M12 4l3 2-1 3",
  entrance: "M6 21V3h12v18M3 21h18M14 12h.01",
  parking: "M8 21V3h5a5 5 0 0 1 0 10H8",
  charging: "M13 2L5 14h6l-1 8 9-12h-7z",
  food: "M4 3v5a3 3 0 0 0 6 0V3M7 3v18M19 21V3c-3 2-4 6-4 11h4",
  shop: "M5 8h14l1 13H4zM9 11V6a3 3 0 0 1 6 0v5",
  sight: `M2 12c5-9 15-9 20 0-5 9-15 9-20 0${ring(12, 12, 2.5)}`,
  other: "M12 11v8M12 6h.01",
  station: "M6 3h12v14H6zM6 10h12M9 17l-2 4M15 17l2 4",
};

/** The genres of posts, with the words that the rider sees. @type {Record<string, string>} */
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
export const GENRES = {
  ...BARRIERS,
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
