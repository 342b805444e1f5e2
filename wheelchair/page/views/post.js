// Posts: reporting in two touches, those nearby, and one's card with how far to believe it and the rider's vote.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { openPerson } from "../actions/following.js";
import { addPlace, edit, metresApart, openPost, remove, report, vote } from "../actions/posting.js";
import { planRoutes } from "../actions/routing.js";
import { open } from "../actions/sheets.js";
import { BARRIERS, FACILITIES, GENRES, MEASURES, PASSING } from "../genres.js";
import { distance, dotted, listed, t, w } from "../text.js";
import { badge, button, line, lines, paragraph, picture, row, rows, tiles } from "./parts.js";

const GLIMPSE = 60; // letters of a comment in a list; its card has all

/** @type {Record<string, string>} */
const ACCESS = { public: w("Open to everyone"), customers: w("For customers and visitors"), private: w("Not open to the public") };

/** @type {SheetViews} */
export const postSheets = {
  // Back lies where Report was, so a second hit reports nothing.
  report: ({ place }) => ({
    title: t("What is in your way?"),
    content: tiles(
      Object.entries(BARRIERS).map(([genre, label]) => button(t(label), genre, () => report(genre, place), genre === "obstacle" ? "report" : "")),
      button(t("Add a place"), "plus", () => addPlace(place), "good"),
    ),
  }),
  nearby: ({ at, posts }) => ({
    title: t("Posts nearby"),
    content: posts.length ? rows(posts.map((post) => postRow(post, distance(metresApart(at, post))))) : paragraph(t("Nobody has posted near here.")),
  }),
  post: postSheet,
};

/** @type {(post: Post, where?: string) => unknown} */
export function postRow({ id, genre, name, blocks, own, floor, comment }, where = "") {
  const letters = [...comment];
  const glimpse = letters.length > GLIMPSE ? `${letters.slice(0, GLIMPSE).join("")}…` : comment;
  return row(badge(blocks ? "blocked" : genre in BARRIERS ? "difficult" : "passable", genre), name || t(GENRES[genre]), dotted(where, own && t("Yours"), floor, glimpse), () => openPost(id));
}

/** @type {SheetView<"post">} */
function postSheet({ post }, { visitor, sync }) {
  const { id, genre, own, author, alike = [] } = post;
  const [yes, no] = PASSING.includes(genre) ? [t("Still there"), t("Gone")] : [t("True"), t("Not true")];
  /** @type {(label: string, symbolName: string, value: string) => unknown} */
  const ballot = (label, symbolName, value) => button(label, symbolName, () => vote(id, value), "", post.vote === value);
  return {
    title: post.name || t(GENRES[genre]),
    symbol: genre,
    content: html`${standing(post)} ${paragraph(post.comment, "comment")} ${lines(facts(post))}
      ${post.photos.map((url) => picture(url, t("Photo: {thing}", { thing: t(GENRES[genre]) })))} ${paragraph(post.source?.credit || post.source?.name, "soft")}
      ${rows(
        author && !own ? row("people", t("By {name}", { name: author.name }), "", () => openPerson(author.id)) : nothing,
        !own && (visitor || sync?.state === "member") ? row("warning", t("Flag for the moderators"), "", () => open({ name: "flag", post, reason: "" })) : nothing,
      )}
      ${alike.length ? html`<h2>${t("Also reported here")}</h2>${rows(alike.map((other) => postRow(other)))}` : nothing}`,
    bar: own
      ? [PASSING.includes(genre) ? ballot(yes, "yes", "yes") : nothing, button(t("Edit"), "edit", () => edit(post)), button(t("Remove"), "bin", () => remove(id))]
      : [ballot(yes, "yes", "yes"), ballot(t("So-so"), "so-so", "so-so"), ballot(no, "close", "no")],
    rail: genre in BARRIERS ? nothing : button(t("Go here"), "go", () => planRoutes(post), "primary"),
  };
}

/** @param {Post} post */
function standing({ credibility, reasons, blocks, cleared, own, private: isPrivate }) {
  const isSure = !cleared && credibility >= 0.9;
  const verdict = cleared ? t("Probably gone") : isSure ? t("Confirmed") : credibility >= 0.6 ? t("Likely") : t("Doubtful");
  const mine = own && (isPrivate ? t("Your own post, only for you.") : t("Your own post."));
  return html`<div class="standing ${isSure ? "sure" : ""}">
    <b>${cleared ? verdict : t("{verdict}: {n}%", { verdict, n: Math.min(99, Math.round(100 * credibility)) })}</b>
    <p>${[t("{sentence}.", { sentence: listed(reasons) }), mine, blocks && t("Your routes keep away from it.")].filter(Boolean).join(" ")}</p>
  </div>`;
}

/** @param {Post} post */
function facts({ genre, name, measure, facilities, floor, hours, access }) {
  const kind = MEASURES[genre];
  return [
    name && line(genre, t(GENRES[genre])),
    measure !== null && kind ? line("ruler", `${t(kind.label)} ${kind.shown(measure)}`) : nothing,
    genre === "toilet" && !("chair_fits" in facilities) ? line("unknown", t("Unknown whether a chair fits")) : nothing,
    Object.entries(FACILITIES).map(([key, [has, lacks]]) => {
      const isGood = facilities[key] !== (key === "needs_key");
      if (!(key in facilities)) return nothing;
      return line(isGood ? "yes" : "warning", t(facilities[key] ? has : lacks), isGood ? "good" : key === "chair_fits" ? "grave" : "caution");
    }),
    floor && line("lift", t("Floor {floor}", { floor })),
    hours && line("clock", hours),
    access && line("entrance", t(ACCESS[access])),
  ];
}
