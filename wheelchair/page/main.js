import { render } from "/page/vendor/lit-html/lit-html.js";
import { listen } from "./daemon.js";
import { showMap } from "./map/map.js";
import { refreshCard } from "./posting.js";
import "./speech.js";
import { update, watch } from "./state.js";
import { screen } from "./views/screen.js";

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
watch((now) => render(screen(now), root));
watch(({ posts }, before) => posts !== before.posts && refreshCard());
update({ canDrawMap: showMap() });
listen();
