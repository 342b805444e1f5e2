// Which screen the state calls for.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { isFirstRun } from "../state.js";
import { t } from "../text.js";
import { connectingSheets } from "./connecting.js";
import { firstRun } from "./first-run.js";
import { frame } from "./frame.js";
import { helpSheets } from "./help.js";
import { home } from "./home.js";
import { menuSheets } from "./menu.js";
import { riderSheets } from "./riders.js";
import { riding } from "./riding.js";
import { settingsSheets } from "./settings.js";
import { sheetOf } from "./sheets.js";

const OF_THE_CHAIR = { ...connectingSheets, ...helpSheets, ...menuSheets, ...riderSheets, ...settingsSheets };

/** @type {View} */
export const screen = (state) => frame(sheetOf(state, OF_THE_CHAIR) ?? main(state), state);

/** @type {(state: State) => Parts} */
function main(state) {
  if (!state.setup) return { title: t("Starting…"), content: html``, foot: nothing };
  if (isFirstRun(state)) return firstRun(state);
  return state.ride && state.guidance ? riding(state.ride, state.guidance, state) : home(state);
}
