const POSITION = {
  "no-receiver": "No GPS receiver is set up.",
  searching: "Looking for GPS satellites…",
  lost: "GPS is lost. The map shows where you last were.",
  reckoned: "GPS is lost. Going by the wheels.",
  fix: null,
};

/**
 * Why the page cannot guide just now, if it cannot, or what else is wrong.
 * @param {State} state
 */
export function trouble({ connected, setup, position, chair, guidance, canDrawMap, ride }) {
  if (!connected) return "The navigator is restarting…";
  if (setup && !setup.map) return "There is no map yet. Add one with: wheelchair map import FILE";
  if (chair?.error) return `The chair reports error ${chair.error}.`;
  if (guidance?.state === "paused") return null;
  if (position?.problem && position.state !== "reckoned") return `No GPS. ${position.problem}`;
  if (position && position.state !== "fix") return POSITION[position.state];
  if (position?.on_map === false) return "You are outside the map.";
  if (position?.resuming) return "Looking for a way to go on with your ride…";
  return canDrawMap || ride ? null : "This screen cannot draw the map: it needs WebGL 2.";
}
