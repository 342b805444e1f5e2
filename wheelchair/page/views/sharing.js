// The chair and its hub: what is shared, what is waiting, and how old our knowledge is.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { erase, flag, join, leave, shareAnswers, syncNow } from "../actions/sharing.js";
import { amend } from "../actions/sheets.js";
import { ago, dotted, t, w } from "../text.js";
import { button, checkbox, line, lines, paragraph, picture, rows, tiles } from "./parts.js";

const TITLES = {
  none: w("No hub is set"),
  reading: w("Share with other riders?"),
  awaiting: w("Scan this, and give an invite"),
  member: w("You are sharing"),
  revoked: w("The hub has revoked your key"),
};
const REASONS = { offensive: w("It is offensive"), personal: w("It names a person"), spam: w("It is spam"), photo: w("A photo should go") };

/** @param {Sync} sync */
const freshness = ({ age_s, waiting, state }) =>
  dotted(age_s === null ? t("Never synced") : t("Synced {ago}", { ago: ago(age_s) }), state !== "reading" && waiting && t("{n} waiting", { n: waiting }));

/** @type {SheetViews} */
export const sharingSheets = {
  sharing(_, { sync }) {
    if (!sync?.hub) return { title: t(TITLES.none), symbol: "people", content: paragraph(t("Nothing leaves this chair. Whoever looks after it can name a hub."), "large") };
    const { state, hub, name, key, problem, share_answers = false } = sync;
    return {
      title: t(TITLES[state]),
      symbol: "people",
      content: html`${state === "awaiting" ? picture(`/api/sync/membership.png?key=${key}`, t("QR code of this chair's enrolment"), "code") : nothing}
        <div class="standing ${problem ? "" : "sure"}"><b>${freshness(sync)}</b><p>${dotted(name, hub)}</p>${paragraph(problem && t("The last try failed."))}</div>
        ${lines(
          line("people", t("Public, under a made-up name: your posts, photos, votes and follows, dated to the hour. Earlier ones too.")),
          line("lock", t("Never shared: your position, rides, destinations, limits, and posts that are only for you."), "good"),
        )}
        ${rows(state === "member" ? checkbox(t("Share my answers to “still there?”"), share_answers, shareAnswers, t("They show where you have been.")) : nothing)}
        ${tiles(button(t("Sync now"), "repeat", syncNow), state === "reading" ? nothing : button(t("Leave"), "close", leave), button(t("Erase all"), "bin", erase))}
        ${problem ? html`<p class="soft" lang="en">${problem}</p>` : nothing}`,
      rail: state === "reading" ? button(t("Join"), "yes", join, "primary") : nothing,
    };
  },
  flag: ({ post, reason }) => ({
    title: t("What should the moderators look at?"),
    content: rows(Object.entries(REASONS).map(([each, label]) => checkbox(t(label), each === reason, () => amend("flag", { reason: each })))),
    rail: reason ? button(t("Send"), "go", () => flag(post.id, reason), "primary") : nothing,
  }),
};
