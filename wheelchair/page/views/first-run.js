// The first questions, one to a screen. An answer leads on, and Next keeps the usual one.

import { nothing } from "/page/vendor/lit-html/lit-html.js";
import { open } from "../actions/sheets.js";
import { prefer } from "../actions/tailoring.js";
import { isFirstRun, update } from "../state.js";
import { t } from "../text.js";
import { maps, networks } from "./connecting.js";
import { backButton } from "./frame.js";
import { button } from "./parts.js";
import { asking, questionOf } from "./settings.js";

const STEPS = ["language", "input", "side", "units", "chair", "kerb", "uphill", "downhill", "width", "surface", "wifi", "map"];

/** @param {number} step */
const goTo = (step) => update({ step, page: 0, notice: null });

/** @param {State} state */
export const showsNetworks = (state) => (state.sheet ? state.sheet.name === "wifi" : isFirstRun(state) && STEPS[state.step] === "wifi");

/** @type {(state: State) => Parts} */
export function firstRun(state) {
  const { step, rider } = state;
  const [key, next] = [STEPS[step], () => goTo(step + 1)];
  const asked = key === "wifi" ? networks(state) : key === "map" ? maps(state) : asking(questionOf(key, state), "", next);
  const others = rider?.others.length ? button(t("Riders"), "chair", () => open({ name: "riders" })) : nothing;
  return {
    ...asked,
    aside: `${step + 1}/${STEPS.length}`,
    rail: step + 1 < STEPS.length ? button(t("Next"), "go", next, "primary") : button(t("Finish"), "yes", () => prefer({ is_set_up: true }), "primary"),
    foot: step ? backButton(() => goTo(step - 1)) : others,
  };
}
