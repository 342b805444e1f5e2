// All that is not on the first screen, and the rider's own places and wishes.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { forgetRecent, keep, openSearch, setHome, showNearest } from "../actions/finding.js";
import { openPeople } from "../actions/following.js";
import { openNearby } from "../actions/posting.js";
import { openHelp, record } from "../actions/routing.js";
import { closeSheets, confirm, open, undo } from "../actions/sheets.js";
import { setPushed } from "../actions/tailoring.js";
import { FACILITIES } from "../genres.js";
import { mapCentre } from "../map/handle.js";
import { update } from "../state.js";
import { t, w } from "../text.js";
import { button, checkbox, paragraph, rows, tiles } from "./parts.js";

const NEEDS = ["ostomate", "adult_change", "baby_change", "toilet", "parking", "lift"];
const INTERESTS = { cafe: w("Cafés"), restaurant: w("Restaurants"), shop: w("Shops"), museum: w("Museums"), park: w("Parks"), sight: w("Sights") };

function lockForRain() {
  closeSheets();
  update({ lock: 0 });
}

/** @type {SheetViews} */
export const menuSheets = {
  menu(_, { position, ride, rider, undoable, canDrawMap, setup }) {
    const here = position?.here ?? mapCentre();
    return {
      title: t("Menu"),
      content: tiles(
        button(t("Help"), "help", openHelp, "risky"),
        here ? button(t("Posts nearby"), "list", () => openNearby(here)) : nothing,
        canDrawMap && setup?.map ? button(t("Look around"), "map", () => open({ name: "look" })) : nothing,
        button(t("Rain lock"), "rain", lockForRain),
        ride ? [button(t("Toilet"), "toilet", () => showNearest("toilet")), button(t("Where to"), "search", openSearch)] : nothing,
        rider?.profile === "assisted" ? nothing : button(t("Pushed today"), "pushed", () => setPushed(!rider?.pushed), "", rider?.pushed),
        button(t("People"), "people", openPeople),
        button(t("Map key"), "other", () => open({ name: "key" })),
        button(t("Riders"), "chair", () => open({ name: "riders" })),
        button(t("Settings"), "settings", () => open({ name: "settings" })),
        undoable ? button(t("Undo"), "undo", () => confirm(t("Undo this?"), undoable.text, t("Undo"), () => (closeSheets(), undo()))) : nothing,
      ),
    };
  },
  home: (_, { position }) => ({
    title: t("No Home is set"),
    symbol: "home",
    content: html`${paragraph(t("If you are at home now, say so. Or find the place, and choose Home on its card."), "large")}
      ${tiles(homeIsHere(position), button(t("Where to"), "search", openSearch))}`,
  }),
  wishes(_, { mine, position }) {
    /** @type {(list: "needs" | "interests", key: string, text: string) => unknown} */
    const choice = (list, key, text) => {
      const others = mine?.[list].filter((each) => each !== key) ?? [];
      return checkbox(t(text), Boolean(mine?.[list].includes(key)), (isOn) => keep({ [list]: isOn ? [...others, key] : others }));
    };
    return {
      title: t("My needs"),
      aside: t("Kept on this chair only"),
      content: html`${rows(
          NEEDS.map((key) => choice("needs", key, FACILITIES[key][0])),
          checkbox(t("I have a toilet key"), Boolean(mine?.has_key), (has_key) => keep({ has_key })),
        )}
        <h2>${t("I like")}</h2>
        ${rows(Object.entries(INTERESTS).map(([key, text]) => choice("interests", key, text)))}
        ${tiles(
          homeIsHere(position),
          button(t("Forget recent"), "bin", forgetRecent),
          button(t("Record track"), "record", () => record(!position?.recording), "", Boolean(position?.recording)),
        )}`,
    };
  },
};

/** @param {Whereabouts | null} position */
const homeIsHere = (position, here = position?.here) =>
  here ? button(t("Home is here"), "home", () => (closeSheets(), setHome({ ...here, name: "" }))) : nothing;
