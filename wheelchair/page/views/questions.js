// What the rider is asked, at the first run and in the settings alike.

import { prefer, setLimits, tryOut } from "../actions/tailoring.js";
import { size, speed, t, w } from "../text.js";
import { chairPicture, kerbPicture, slopePicture, surfacePicture, widthPicture } from "./pictures.js";

/** @type {Record<string, string | undefined>} */
const CHAIRS = { manual: w("I push it myself"), powered: w("A powered chair"), assisted: w("Someone pushes me") };
const SHORT_RAMP_TIMES = 1.5;

/** @param {string} profile */
export const chairName = (profile) => t(CHAIRS[profile] ?? profile);

/** @type {(...rows: [string | number, string, unknown, string?][]) => Option[]} */
const options = (...rows) => rows.map(([value, label, picture, more]) => ({ value, label, picture, more }));

/** @type {(rider: Rider, name: keyof Rider) => Pick<Question, "value" | "choose">} */
const preference = (rider, name) => ({ value: /** @type {string | number} */ (rider[name]), choose: (value) => prefer({ [name]: value }) });

/** @type {(rider: Rider, ...names: string[]) => Pick<Question, "value" | "choose">} */
const limit = (rider, ...names) => ({
  value: rider.limits[names[0]],
  // What the profile has is chosen as a whole, since it may differ between up and down.
  choose: (value, pin) => setLimits({ limits: Object.fromEntries(names.map((name) => [name, value === rider.of_profile[names[0]] ? rider.of_profile[name] : value])) }, pin),
});

/**
 * The rider's present value and their profile's are always among them, in the words of the nearest step.
 * @type {(rider: Rider, name: string, steps: [number, string][], picture: (value: number) => unknown, shown: (value: number) => string) => Option[]}
 */
function scale(rider, name, steps, picture, shown) {
  const found = new Map(steps.map(([value, label]) => [label, [value]]));
  const own = [...new Set([rider.of_profile[name], rider.limits[name]].map(Number))];
  for (const value of own) {
    const [, label] = steps.reduce((best, step) => (Math.abs(step[0] - value) < Math.abs(best[0] - value) ? step : best));
    found.set(label, [...new Set([...(found.get(label) ?? []).filter((each) => own.includes(each)), value])].sort((one, other) => one - other));
  }
  return [...found].flatMap(([label, values]) => values.map((value) => ({ value, label, picture: picture(value), more: shown(value) })));
}

/** @type {() => [number, string][]} */
const grades = () => [[5, t("A gentle slope")], [8.4, t("A standard ramp")], [10, t("A steep street")], [12.5, t("Very steep")]];
const percent = (/** @type {number} */ grade) => `${grade}%`;
const seconds = (/** @type {number} */ n) => t("{n} s", { n: n.toFixed(1) });
const stances = () => options(["allow", t("Use them"), "yes"], ["avoid", t("Avoid if possible"), "so-so"], ["never", t("Never"), "close"]);

/** @type {Record<string, (rider: Rider, setup: Setup) => Question>} */
export const QUESTIONS = {
  language: (rider, { languages }) => ({
    ...{ title: t("Welcome. Which language?"), name: t("Language"), symbol: "language", ...preference(rider, "language") },
    options: Object.entries(languages).map(([value, label]) => ({ value, label, picture: "language" })),
  }),
  units: (rider) => ({
    ...{ title: t("Metres or feet?"), name: t("Units"), symbol: "ruler", ...preference(rider, "units") },
    options: options(["metric", t("Metres"), "ruler", "m, km, cm"], ["us", t("Feet and miles"), "ruler", "ft, mi, in"]),
  }),
  input: (rider) => ({
    ...{ title: t("How will you use the screen?"), name: t("Way in"), symbol: "touch" },
    value: rider.input === "touch" && rider.repeat_s >= 1 ? "tremor" : rider.input,
    async choose(value) {
      if (value === "tremor") return tryOut({ input: "touch", repeat_s: 1, control_mm: 30 });
      return tryOut({ input: value, ...(value === "touch" && rider.repeat_s >= 1 && { repeat_s: 0.5, control_mm: 20 }), speak_labels: value.includes("switch") || (rider.speak_labels && !rider.input.includes("switch")) });
    },
    options: options(
      ["touch", t("Touch"), "touch"],
      ["tremor", t("Unsteady touch"), "tremor", t("Larger, more patient buttons")],
      ["keys", t("Keys or joystick"), "keys"],
      ["one-switch", t("One switch"), "one-switch", t("Press when the ring is there")],
      ["two-switches", t("Two switches"), "two-switches", t("One moves, one chooses")],
      ["dwell", t("Dwell"), "dwell", t("Rest a pointer to choose")],
    ),
  }),
  side: (rider) => ({
    ...{ title: t("Which side is easier to reach?"), name: t("Side"), symbol: `${rider.side}-side`, ...preference(rider, "side") },
    options: options(["left", t("Left"), "left-side"], ["right", t("Right"), "right-side"]),
  }),
  control_mm: (rider) => ({
    ...{ title: t("How large should buttons be?"), name: t("Buttons"), symbol: "size", ...preference(rider, "control_mm") },
    options: options([20, t("Large"), "size", "20 mm"], [30, t("Very large"), "size", "30 mm"]),
  }),
  text_pct: (rider) => ({
    ...{ title: t("How large should text be?"), name: t("Text"), symbol: "text", ...preference(rider, "text_pct") },
    options: options([100, "100%", "text"], [150, "150%", "text"], [200, "200%", "text"]),
  }),
  theme: (rider) => ({
    ...{ title: t("Day or night colours?"), name: t("Colours"), symbol: "sun", ...preference(rider, "theme") },
    options: options(["auto", t("By the sun"), "clock"], ["day", t("Day"), "sun"], ["night", t("Night"), "moon"]),
  }),
  repeat_s: (rider) => ({
    ...{ title: t("Ignore a second touch within"), name: t("Second touches"), symbol: "tremor", ...preference(rider, "repeat_s") },
    ...{ range: [0, 2, 0.1], shown: seconds },
  }),
  hold_s: (rider) => ({
    ...{ title: t("Ignore a touch shorter than"), name: t("Short touches"), symbol: "touch", ...preference(rider, "hold_s") },
    ...{ range: [0, 1, 0.1], shown: seconds },
  }),
  scan_s: (rider) => ({
    ...{ title: t("The ring moves on every"), name: t("Scanning"), symbol: "one-switch", ...preference(rider, "scan_s") },
    ...{ range: [0.5, 5, 0.1], shown: seconds },
  }),
  dwell_s: (rider) => ({
    ...{ title: t("A pointer chooses after"), name: t("Dwell"), symbol: "dwell", ...preference(rider, "dwell_s") },
    ...{ range: [0.3, 4, 0.1], shown: seconds },
  }),

  chair: (rider, { profiles }) => ({
    ...{ title: t("What kind of chair is it?"), name: t("Chair"), symbol: "chair", value: rider.profile },
    about: rider.is_set_up ? t("Another kind starts from its own usual limits.") : undefined,
    choose: (profile, pin) => setLimits({ profile }, pin),
    options: [...new Set([...Object.keys(CHAIRS), ...profiles])].map((value) => ({ value, label: chairName(value), picture: chairPicture(value) })),
  }),
  kerb: (rider) => ({
    ...{ title: t("The highest kerb that you can manage?"), name: t("Kerbs"), symbol: "kerb", ...limit(rider, "max_kerb_up_cm", "max_kerb_down_cm") },
    options: scale(rider, "max_kerb_up_cm", [[1, t("Almost level")], [3, t("A low lip")], [5, t("A small step")], [8, t("A low kerb")]], kerbPicture, size),
  }),
  uphill: (rider) => ({
    ...{ title: t("The steepest that you can go up?"), name: t("Uphill"), symbol: "uphill", value: rider.limits.max_uphill_pct },
    // Someone who needs gentler hills than most is not sent up the steepest kerb ramps either.
    choose(max_uphill_pct, pin) {
      const usual = Number(rider.of_profile.max_short_ramp_pct);
      const max_short_ramp_pct = max_uphill_pct < rider.of_profile.max_uphill_pct ? Math.min(usual, Math.max(8.4, SHORT_RAMP_TIMES * max_uphill_pct)) : usual;
      return setLimits({ limits: { max_uphill_pct, max_short_ramp_pct } }, pin);
    },
    options: scale(rider, "max_uphill_pct", grades(), slopePicture, percent),
  }),
  downhill: (rider) => ({
    ...{ title: t("The steepest that you can go down?"), name: t("Downhill"), symbol: "slope", ...limit(rider, "max_downhill_pct") },
    options: scale(rider, "max_downhill_pct", grades(), (grade) => slopePicture(-grade), percent),
  }),
  width: (rider) => ({
    ...{ title: t("The narrowest gap that you fit through?"), name: t("Width"), symbol: "narrow", ...limit(rider, "min_width_m") },
    options: scale(rider, "min_width_m", [[0.65, t("A narrow door")], [0.75, t("A usual door")], [0.9, t("A wide door")], [1.05, t("Wider still")]], widthPicture, (metres) => size(100 * metres)),
  }),
  surface: (rider) => ({
    ...{ title: t("The roughest ground that you will cross?"), name: t("Ground"), symbol: "surface", ...limit(rider, "worst_surface") },
    options: Object.entries({ smooth: t("Asphalt"), uneven: t("Paving blocks"), rough: t("Cobbles"), loose: t("Gravel") }).map(([value, label]) => ({ value, label, picture: surfacePicture(value) })),
  }),
  roads: (rider) => ({
    ...{ title: t("Roads with no sidewalk"), name: t("Roads with no sidewalk"), symbol: "no-sidewalk", ...limit(rider, "roads_without_sidewalk") },
    options: stances(),
  }),
  lifts: (rider) => ({ title: t("Lifts"), name: t("Lifts"), symbol: "lift", ...limit(rider, "lifts"), options: stances() }),
  rails: (rider) => ({ title: t("Rail crossings"), name: t("Rail crossings"), symbol: "station", ...limit(rider, "rail_crossings"), options: stances() }),
  speed: (rider) => ({
    ...{ title: t("Your speed on level ground"), name: t("Speed"), symbol: "go", ...limit(rider, "speed_kmh") },
    ...{ range: [1, 15, 0.5], shown: speed },
  }),
};
