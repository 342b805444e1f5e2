// The chair and its hub: what is shared, what is waiting, and how old our knowledge is.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { closeSheet } from "../actions.js";
import { erase, flag, join, leave, openSharing, shareAnswers, syncNow } from "../sharing.js";
import { update } from "../state.js";
import { button, line, symbol, toggle, turnPage } from "./parts.js";

const TITLES = { none: "No hub is set", reading: "Share with other riders?", awaiting: "Scan this, and give an invite", member: "You are sharing", revoked: "The hub has revoked your key" };
const REASONS = { offensive: "It is offensive", personal: "It names a person", spam: "It is spam", photo: "A photo should go" };

const whatIsShared = html`<ul>
  ${line("people", "Public, under a made-up name: your posts, photos, votes and follows, dated to the hour. Earlier ones too.")}
  ${line("lock", "Never shared: your position, rides, destinations, limits, and posts that are only for you.", "good")}
</ul>`;

/** @param {number} seconds */
function ago(seconds) {
  const [count, unit] = seconds < 3600 ? [seconds / 60, "minute"] : seconds < 172800 ? [seconds / 3600, "hour"] : [seconds / 86400, "day"];
  return seconds < 60 ? "just now" : new Intl.RelativeTimeFormat("en").format(-Math.floor(count), /** @type {"day"} */ (unit));
}

/** @param {Sync} sync */
export const freshness = ({ age_s, waiting, state }) =>
  [age_s === null ? "Never synced" : `Synced ${ago(age_s)}`, waiting && state !== "reading" && `${waiting} waiting`].filter(Boolean).join(", ");

/** @type {(sheet: SharingSheet, state: State) => unknown} */
export function sharingSheet({ isErasing }, { sync }) {
  const { state = "none", hub, name, key, problem, share_answers = false } = sync ?? {};
  return html`<section class="whole" aria-label="Sharing">
    <h1>${symbol("people")}<span>${TITLES[state]}</span></h1>
    <div class="details" tabindex="0">
      ${state === "awaiting" ? html`<img src="/api/sync/membership.png?${key}" alt="QR code of this chair's enrolment" />` : nothing}
      ${sync && hub
        ? html`<p class="standing ${problem ? "" : "sure"}"><b>${freshness(sync)}</b><br />${name} at ${hub}<br />${problem}</p>${whatIsShared}`
        : html`<p>Nothing leaves this chair. Whoever sets it up can name a hub with: wheelchair sync --hub URL</p>`}
      ${state === "member"
        ? html`${toggle("Share my answers to “still there?”", share_answers ? "yes" : "plus", () => shareAnswers(!share_answers), share_answers, "row")}
            <p>They show where you have been.</p>`
        : nothing}
    </div>
    <div class="keys">
      ${hub
        ? html`${state === "reading" ? button("Join", "yes", join, "primary") : button("Leave", "close", leave)}
          ${button("Sync now", "repeat", syncNow)} ${toggle("Erase all", "warning", () => openSharing(!isErasing), isErasing)}`
        : nothing}
      ${isErasing ? button("Erase for good all but what is only for me", "warning", erase, "risky across") : nothing}
      ${button("More", "more", turnPage, "foot first")} ${button("Back", "back", closeSheet, "foot last")}
    </div>
  </section>`;
}

/** @param {Post} post */
export const flagSheet = (post) =>
  html`<section class="report-sheet" aria-label="Flag">
    <h1>What should the moderators look at?</h1>
    ${Object.entries(REASONS).map(([reason, label]) => button(label, "warning", () => flag(post.id, reason)))}
    ${button("Back", "back", () => update({ sheet: { name: "post", post } }), "cancel")}
  </section>`;
