import { render } from "/page/vendor/lit-html/lit-html.js";
import { notify } from "./actions.js";
import { listen } from "./daemon.js";
import { showMap } from "./map/map.js";
import { refreshCard } from "./posting.js";
import { state, update, watch } from "./state.js";
import { screen } from "./views/screen.js";

/** @type {Record<string, string>} */
const NEW_ROUTE = {
  "off-route": "You left the route. Here is a new one.",
  report: "A report has changed your route.",
  reopened: "The way is open again.",
  "new-map": "The map was updated.",
};

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
watch((now) => render(screen(now), root));
watch(({ ride }, before) => {
  if (!ride || !before.ride || ride.blocked_by.length || !(ride.reason in NEW_ROUTE)) return;
  const moved = String(ride.route.geometry.coordinates) !== String(before.ride.route.geometry.coordinates);
  // The rider's own report has its own notice, which holds the way to undo it.
  if (moved && state.sheet?.name !== "report" && !state.notice) notify(NEW_ROUTE[ride.reason]);
});
watch(({ posts }, before) => posts !== before.posts && refreshCard());
update({ canDrawMap: showMap() });
listen();
