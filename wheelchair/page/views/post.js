// A post's card: what it says, how far to believe it and why, and the rider's vote.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { closeSheet, planRoutes } from "../actions.js";
import { openPerson } from "../following.js";
import { sentence } from "../format.js";
import { BARRIERS, FACILITIES, GENRES, MEASURES, PASSING } from "../genres.js";
import { edit, openPost, vote, withdraw } from "../posting.js";
import { state, update } from "../state.js";
import { button, line, row, symbol, toggle, turnPage } from "./parts.js";

/** @type {Record<string, string>} */
const ACCESS = { public: "Open to everyone", customers: "For customers and visitors", private: "Not open to the public" };

/** @param {PostSheet} sheet */
export function postSheet({ post, isRemoving }) {
  const { id, genre, own, author, alike = [] } = post;
  const [yes, no] = PASSING.includes(genre) ? ["Still there", "Gone"] : ["True", "Not true"];
  /** @type {(label: string, symbolName: string, value: string) => unknown} */
  const ballot = (label, symbolName, value) => toggle(label, symbolName, () => vote(id, value), post.vote === value);
  const askFirst = () => update({ sheet: { name: "post", post, isRemoving: !isRemoving } });
  return html`<section class="whole" aria-label="Post">
    <h1>${symbol(genre)}<span>${post.name || GENRES[genre]}</span></h1>
    <div class="details" tabindex="0">
      ${standing(post)} ${post.comment && html`<p class="comment">${post.comment}</p>`}
      <ul>${facts(post)}</ul>
      ${post.photos.map((url) => html`<img src=${url} alt="Photo of this ${GENRES[genre].toLowerCase()}" @error=${hide} @load=${hide} />`)}
      ${post.source && html`<p class="credit">${post.source.credit || post.source.name}</p>`}
      ${author && !own ? row("people", `By ${author.name}`, "", () => openPerson(author.id)) : nothing}
      ${!own && (state.visitor || state.sync?.state === "member") ? row("warning", "Flag for the moderators", "", () => update({ sheet: { name: "flag", post } })) : nothing}
      ${alike.length ? html`<h2>Also reported here</h2>` : nothing}
      ${alike.map((other) => row(other.genre, other.name || GENRES[other.genre], gist(other), () => openPost(other.id)))}
    </div>
    <div class="keys">
      ${own
        ? html`${button("Edit", "edit", () => edit(post))} ${toggle("Remove", "close", askFirst, Boolean(isRemoving))}
          ${PASSING.includes(genre) ? button(yes, "yes", () => vote(id, "yes")) : nothing}`
        : html`${ballot(yes, "yes", "yes")} ${ballot("So-so", "so-so", "so-so")} ${ballot(no, "close", "no")}`}
      ${isRemoving ? button("Remove for good", "warning", () => withdraw(id), "risky across") : nothing}
      ${isRemoving || genre in BARRIERS ? nothing : button("Go here", "go", () => planRoutes(post), "primary across")}
      ${button("More", "more", turnPage, "foot first")} ${button("Back", "back", closeSheet, "foot last")}
    </div>
  </section>`;
}

/** A photo comes after its post, and a moderator may have removed it. @param {{type: string, target: HTMLElement}} event */
const hide = ({ type, target }) => (target.hidden = type === "error");

/** @param {Post} post */
function standing({ credibility, reasons, blocks, cleared, own, private: isPrivate }) {
  const verdict = cleared ? "Probably gone" : credibility >= 0.9 ? "Confirmed" : credibility >= 0.6 ? "Likely" : "Doubtful";
  return html`<div class="standing ${verdict === "Confirmed" ? "sure" : ""}">
    <b>${verdict}: ${Math.min(99, Math.round(100 * credibility))}%</b>
    <p>${sentence(reasons.join("; "))}.</p>
    ${own ? html`<p>${isPrivate ? "Your own post, only for you." : "Your own post."}</p>` : nothing}
    ${blocks ? html`<p>Your routes keep away from it.</p>` : nothing}
  </div>`;
}

/** @param {Post} post */
function facts({ genre, name, measure, facilities, floor, hours, access }) {
  const kind = MEASURES[genre];
  return [
    name && line(genre, GENRES[genre], "plain"),
    measure !== null && kind ? line("narrow", `${kind.label} ${measure} ${kind.unit}`, "plain") : nothing,
    genre === "toilet" && !("chair_fits" in facilities) ? line("unknown", "Unknown whether a chair fits", "plain") : nothing,
    Object.entries(FACILITIES).map(([key, [has, lacks]]) => {
      const isGood = facilities[key] !== (key === "needs_key");
      if (!(key in facilities)) return nothing;
      return line(isGood ? "yes" : "warning", facilities[key] ? has : lacks, isGood ? "good" : key === "chair_fits" ? "grave" : "");
    }),
    floor && line("lift", `Floor ${floor}`, "plain"),
    hours && line("clock", hours, "plain"),
    access && line("entrance", ACCESS[access], "plain"),
  ];
}

/** @param {Post} post */
const gist = ({ own, floor, comment }) => [own && "Yours", floor, comment].filter(Boolean).join(" · ");
