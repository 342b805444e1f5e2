// The community page: the chair's own views, for a visitor with a browser and no chair.

import { openPost } from "../actions/posting.js";
import { answerWith } from "../daemon.js";
import { showOnScreen } from "../showing.js";
import { state, update } from "../state.js";
import { w } from "../text.js";
import { chooseWording, openAccount, recognise } from "./account.js";
import { ask, look } from "./asking.js";
import { screen } from "./views.js";

const LOOK_EVERY_MS = 10000;

answerWith(ask);
update({ visitor: { name: null, isMember: false, profile: localStorage.getItem("profile"), end: null } });
showOnScreen(screen, w("Wheelchair community"));
await look();
const language = [localStorage.getItem("language") ?? "", ...navigator.languages].map((each) => each.split("-")[0]).find((code) => state.setup?.languages[code]);
await chooseWording(language ?? "en", localStorage.getItem("units") ?? "metric");
setInterval(() => document.hidden || look(), LOOK_EVERY_MS);
await recognise();
addEventListener("hashchange", followLink);
followLink();

/** A chair's QR code and the moderators' queue lead here. */
function followLink() {
  const [, what, id] = location.hash.match(/^#(chair|post)=([0-9a-f]{64})$/) ?? [];
  if (what) (what === "chair" ? openAccount : openPost)(id);
}
