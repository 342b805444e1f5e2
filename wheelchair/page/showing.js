// Puts the state on the screen. The chair's page and the community page both start here.

import { render } from "/page/vendor/lit-html/lit-html.js";
import { refreshCard } from "./actions/posting.js";
import { heedKeys } from "./input/keys.js";
import { keepPages } from "./input/paging.js";
import { loadMap } from "./map/handle.js";
import { state, update, watch } from "./state.js";
import { t } from "./text.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {State} state */
export function themeOf({ rider, setup }) {
  if (rider && rider.theme !== "auto") return rider.theme;
  return prefersDark.matches || (rider && setup?.map?.is_dark) ? "night" : "day";
}

/** @param {State} now */
function dress(now) {
  const { rider, setup, wording } = now;
  const root = document.documentElement;
  const looks = { lang: wording.language, "data-theme": themeOf(now), "data-side": rider?.side ?? "right", "data-text": String(rider?.text_pct ?? 100) };
  for (const [name, value] of Object.entries(looks)) if (root.getAttribute(name) !== value) root.setAttribute(name, value);
  if (!rider) return;
  const sizes = { "--inches": setup?.screen_inches ?? 7, "--main-mm": rider.control_mm, "--text": rider.text_pct / 100, "--dwell": `${rider.dwell_s}s` };
  for (const [name, value] of Object.entries(sizes)) root.style.setProperty(name, String(value));
}

/** @type {(view: View, title: string) => void} */
export function showOnScreen(view, title) {
  const root = /** @type {HTMLElement} */ (document.getElementById("screen"));
  watch((now, before) => {
    dress(now);
    render(view(now), root);
    if (now.wording !== before.wording) document.title = t(title);
    if (now.posts !== before.posts || now.trail.length < before.trail.length) refreshCard();
    if (now.setup?.map && !before.setup?.map) loadMap();
  });
  render(view(state), root);
  prefersDark.onchange = onresize = () => update({});
  keepPages();
  heedKeys();
}
