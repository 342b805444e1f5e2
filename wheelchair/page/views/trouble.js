const POSITION = {
  "no-receiver": "No GPS receiver is set up.",
  searching: "Looking for GPS satellites…",
  lost: "GPS is lost. The map shows where you last were.",
  fix: null,
};

/**
 * Why the page cannot guide just now, if it cannot.
 * @param {State} state
 */
export function trouble({ connected, setup, position, canDrawMap, ride }) {
  if (!connected) return "The navigator is restarting…";
  if (setup && !setup.map) return "There is no map yet. Add one with: wheelchair map import FILE";
  if (position && position.state !== "fix") return POSITION[position.state];
  if (position?.on_map === false) return "You are outside the map.";
  return canDrawMap || ride ? null : "This screen cannot draw the map: it needs WebGL 2.";
}
