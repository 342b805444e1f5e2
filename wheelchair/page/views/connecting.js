// Wi-Fi, and getting a map.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { askForTown, chooseNetwork, fetchMap, findArea, joinNetwork, lookForNetworks, stopFetching } from "../actions/connecting.js";
import { amend, open } from "../actions/sheets.js";
import { stopTyping } from "../actions/typing.js";
import { ago, dotted, t } from "../text.js";
import { button, field, paragraph, row, rows, tiles } from "./parts.js";

/** @type {(state: State) => Parts} */
export function networks({ wifi }) {
  const about = (/** @type {Network} */ { is_joined, signal_pct, needs_password }) =>
    is_joined ? t("Joined") : dotted(signal_pct >= 55 ? t("Strong") : t("Weak"), !needs_password && t("No password"));
  return {
    title: t("Join a Wi-Fi network"),
    content: html`${paragraph(wifi ? (wifi.problem ?? (!wifi.networks.length && t("No network is in reach."))) : t("Looking…"), "large")}
      ${rows(
        wifi?.networks.map((each) => row("wifi", each.name, about(each), () => each.is_joined || chooseNetwork(each), each.is_joined)),
        wifi && row("repeat", t("Look again"), "", lookForNetworks),
      )}
      ${paragraph(t("Only fetching a map and sharing need it. A phone's hotspot will do."), "soft")}`,
  };
}

/** @type {(state: State) => Parts} */
export function maps({ setup, download, rider }) {
  const map = setup?.map;
  if (download && !download.problem) {
    const doing = download.done ? t("Preparing the map…") : t("Fetching the map…");
    return {
      title: doing,
      content: html`<progress aria-label=${doing} value=${download.done || nothing}></progress>${paragraph(download.area)}
        ${paragraph(t("It takes a few minutes. You can go on meanwhile."))} ${tiles(button(t("Cancel"), "close", stopFetching))}`,
    };
  }
  return {
    title: map ? t("The map is ready") : t("Get a map"),
    aside: map ? (map.age_days ? ago(map.age_days * 86400) : t("New today")) : undefined,
    content: html`${paragraph(download && t("The map could not be fetched. Check the Wi-Fi, and try again."), "standing")}
      ${rows(
        row("locate", t("Around here"), "", () => findArea("")),
        row("search", t("A town or district"), "", askForTown),
        map?.can_update ? row("repeat", t("Update this map"), "", () => fetchMap(null)) : nothing,
        rider?.is_set_up ? row("wifi", "Wi-Fi", "", () => open({ name: "wifi" })) : nothing,
      )}
      ${download ? html`<p class="soft" lang="en">${download.problem}</p>` : paragraph(t("Once it is here, everything works offline."), "soft")}`,
  };
}

/** @type {SheetViews} */
export const connectingSheets = {
  wifi: (_, state) => networks(state),
  maps: (_, state) => maps(state),
  password: ({ network, password }) => ({
    title: network,
    symbol: "wifi",
    content: field("password", t("Password"), password, (password) => amend("password", { password })),
    submit: button(t("Connect"), "yes", () => (stopTyping(), joinNetwork(network, password)), "primary"),
  }),
  town: ({ words }) => ({
    title: t("A town or district"),
    content: field("town", t("Name"), words, (words) => amend("town", { words })),
    submit: button(t("Find"), "search", () => words.trim() && (stopTyping(), findArea(words)), "primary"),
  }),
};
