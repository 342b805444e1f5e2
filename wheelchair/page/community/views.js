// The community page's first screen, and the visitor's own sheet.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { openSearch } from "../actions/finding.js";
import { openPeople } from "../actions/following.js";
import { amend, confirm, open } from "../actions/sheets.js";
import { t } from "../text.js";
import { frame } from "../views/frame.js";
import { noticeWithButtons, reportButton, zoomButtons } from "../views/home.js";
import { button, checkbox, chip, field, fileButton, paragraph, rows, tiles } from "../views/parts.js";
import { chairName } from "../views/questions.js";
import { sheetOf } from "../views/sheets.js";
import { credit, mapWindow } from "../views/trouble.js";
import { backUp, become, bringBack, chooseProfile, chooseWording, erase, join, openAccount } from "./account.js";

/** @type {View} */
export const screen = (state) => frame(sheetOf(state, { account }) ?? visiting(state), state);

/** @type {(state: State) => Parts} */
function visiting(state) {
  const { setup, connected, visitor, canDrawMap, notice } = state;
  const lack = setup && !setup.map ? t("This hub has no map yet.") : !canDrawMap && t("This browser cannot draw the map: it needs WebGL 2.");
  const problem = connected ? lack : t("The hub is not answering…");
  const hint = visitor?.end ? t("Now touch where you start, or search for it") : t("Touch the map where you want to go");
  return {
    title: t("Map"),
    look: "main",
    content: html`${noticeWithButtons(notice)}${problem ? chip("warning", problem, "problem") : chip("touch", hint)}${mapWindow}${credit(state)}`,
    bar: [
      button(visitor?.end ? t("Search") : t("Where to"), "search", openSearch, "primary wide"),
      visitor?.end ? button(t("Back"), "previous", () => become({ end: null })) : button(t("Me"), "people", () => openAccount()),
    ],
    rail: [canDrawMap ? button(t("Look around"), "map", () => open({ name: "look" }), "bare lesser") : nothing, zoomButtons(state)],
    foot: reportButton(),
  };
}

/** @type {SheetView<"account">} */
function account(sheet, { visitor, setup, wording: { language, units } }) {
  const { chair, invite } = sheet;
  const inviteField = field("invite", t("Invite"), invite, (invite) => amend("account", { invite }));
  if (chair) {
    const content = html`${inviteField}${paragraph(t("Check that the chair shows this name."))}`;
    return { title: t("Enrol the chair {name}", { name: chair.name }), content, rail: button(t("Enrol"), "yes", () => join(sheet), "primary") };
  }
  const profile = visitor?.profile ?? setup?.profile;
  const askFirst = () => confirm(t("Erase all that you have shared?"), t("It is erased everywhere, for good."), t("Erase"), erase);
  const own = visitor?.isMember
    ? html`${paragraph(t("Your key is only in this browser. With its backup you can come back to your posts, and so can anyone else who has it."), "standing")}
      ${tiles(button(t("Back up key"), "lock", backUp), button(t("People"), "people", openPeople), button(t("Erase all"), "bin", askFirst))}`
    : html`${inviteField}${paragraph(t("Your posts, photos, votes and follows are public, under a made-up name, and dated to the hour. The hub plans your trips, and keeps none."))}
      ${tiles(fileButton(t("I have a key"), "", bringBack), button(t("People"), "people", openPeople))}`;
  return {
    title: (visitor?.isMember && visitor.name) || t("Join, to post and vote"),
    symbol: "people",
    content: html`${own}
      <h2>${t("Plan trips for")}</h2>
      ${rows(setup?.profiles.map((each) => checkbox(chairName(each), each === profile, () => chooseProfile(each))))}
      <h2>${t("Language")}</h2>
      ${rows(
        Object.entries(setup?.languages ?? {}).map(([code, name]) => checkbox(name, code === language, () => chooseWording(code, units))),
        checkbox(t("Feet and miles"), units === "us", (isOn) => chooseWording(language, isOn ? "us" : "metric")),
      )}
      ${tiles(button(t("Map key"), "other", () => open({ name: "key" })))}`,
    rail: visitor?.isMember ? nothing : button(t("Join"), "yes", () => join(sheet), "primary"),
  };
}
