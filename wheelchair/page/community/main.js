// The community page: the chair's own views, for a visitor with a browser and no chair.

import { render } from "/page/vendor/lit-html/lit-html.js";
import { answerWith } from "../daemon.js";
import { showMap } from "../map/map.js";
import { openPost, refreshCard } from "../posting.js";
import { state, update, watch } from "../state.js";
import { screen } from "../views/screen.js";
import { openAccount, recognise } from "./account.js";
import { ask, look } from "./asking.js";
import { accountSheet, visiting } from "./views.js";

const LOOK_EVERY_MS = 10000;

const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
answerWith(ask);
watch((now) => render(screen(now, { main: visiting, account: accountSheet }), root));
watch(({ posts }, before) => posts !== before.posts && refreshCard());
update({ visitor: { name: null, isMember: false, profile: localStorage.getItem("profile"), end: null }, canDrawMap: showMap() });
await look();
setInterval(() => document.hidden || look(), LOOK_EVERY_MS);
await recognise();
addEventListener("hashchange", followLink);
followLink();

/** A chair's QR code and the moderators' queue lead here. */
function followLink() {
  const [, what, id] = location.hash.match(/^#(chair|post)=([0-9a-f]{64})$/) ?? [];
  if (what && state.visitor) (what === "chair" ? openAccount : openPost)(id);
}
