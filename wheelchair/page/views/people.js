// Who knows about something, and one person's card.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { search } from "../finding.js";
import { askWho, openPerson, set } from "../following.js";
import { sentence } from "../format.js";
import { GENRES } from "../genres.js";
import { openPost } from "../posting.js";
import { state } from "../state.js";
import { button, row, searchBox, symbol, toggle, turnPage } from "./parts.js";

const TOPICS = ["toilet", "lift", "ramp", "works", "food", "parking"];

/** @param {PeopleSheet} sheet */
export function peopleSheet({ words, found }) {
  const none = words ? "Nobody has posted about that yet." : "You follow nobody yet. Type a subject, or touch one.";
  return html`<section class="whole" aria-label="People">
    ${searchBox("Who knows about…?", words, askWho)}
    <div class="details" tabindex="0">
      ${found?.map((each) => row("people", each.name, gist(each), () => openPerson(each.id)))}
      ${found?.length === 0 ? html`<p role="status">${none}</p>` : nothing}
    </div>
    <div class="keys">
      ${TOPICS.map((genre) => button(GENRES[genre], genre, () => askWho(genre)))}
      ${button("More", "more", turnPage, "foot first")} ${button("Back", "back", () => search(""), "foot last")}
    </div>
  </section>`;
}

/** @param {Person} person */
const gist = ({ followed, muted, reasons }) => sentence([followed && "followed", muted && "muted", ...reasons].filter(Boolean).join("; "));

/** @param {PersonSheet} sheet */
export function personSheet({ person: { id, name, followed, muted, posts, recent = [] }, words }) {
  return html`<section class="whole" aria-label="Person">
    <h1>${symbol("people")}<span>${name}</span></h1>
    <div class="details" tabindex="0">
      <p class="standing">Following is public: anyone can see whom you follow.
        ${state.visitor ? "" : "Muting hides their posts and votes from you, and stays on this chair."}</p>
      <h2>${posts} ${posts === 1 ? "post" : "posts"}</h2>
      ${recent.map((post) => row(post.genre, post.name || GENRES[post.genre], post.comment, () => openPost(post.id)))}
    </div>
    <div class="keys">
      ${toggle(followed ? "Unfollow" : "Follow", "people", () => set(id, "follow", !followed), followed)}
      ${state.visitor ? nothing : toggle(muted ? "Unmute" : "Mute", "muted", () => set(id, "mute", !muted), muted)}
      ${button("More", "more", turnPage, "foot first")} ${button("Back", "back", () => askWho(words), "foot last")}
    </div>
  </section>`;
}
