// Who knows about something, and one person's card.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { askWho, openPerson, set } from "../actions/following.js";
import { GENRES } from "../genres.js";
import { listed, t } from "../text.js";
import { button, field, paragraph, row, rows, tiles } from "./parts.js";
import { postRow } from "./post.js";

const TOPICS = ["toilet", "lift", "ramp", "works"];

/** @param {Person} person */
const gist = ({ followed, muted, reasons }) => listed([followed && t("followed"), muted && t("muted"), ...reasons]);

/** @type {SheetViews} */
export const peopleSheets = {
  people: ({ words, found }) => ({
    title: t("Who knows about…?"),
    content: html`${field("search", t("A subject"), words, askWho, { type: "search" })}
      ${words ? nothing : tiles(TOPICS.map((genre) => button(t(GENRES[genre]), genre, () => askWho(genre))))}
      <div class="rows results">${found?.map((each) => row("people", each.name, gist(each), () => openPerson(each.id)))}</div>
      ${paragraph(found?.length === 0 && (words ? t("Nobody has posted about that yet.") : t("You follow nobody yet.")), "results")}`,
  }),
  person: ({ person: { id, name, followed, muted, posts, recent = [] } }, { visitor }) => ({
    title: name,
    symbol: "people",
    aside: posts === 1 ? t("1 post") : t("{n} posts", { n: posts }),
    content: html`${paragraph(t("Following is public: anyone can see whom you follow."))}
      ${paragraph(!visitor && t("Muting hides their posts and votes from you, and stays on this chair."))} ${rows(recent.map((post) => postRow(post)))}`,
    bar: [
      button(followed ? t("Unfollow") : t("Follow"), "people", () => set(id, "follow", !followed), followed ? "" : "primary"),
      visitor ? nothing : button(muted ? t("Unmute") : t("Mute them"), "muted", () => set(id, "mute", !muted)),
    ],
  }),
};
