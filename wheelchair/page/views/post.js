// A post's card.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { closeSheet, planRoutes, vote, withdraw } from "../actions.js";
import { BARRIERS, GENRES } from "../symbols.js";
import { button, symbol } from "./parts.js";

/** @param {Post} post */
export function postSheet(post) {
  const standing = post.own ? "Your own post" : `Credibility ${Math.round(100 * post.credibility)} out of 100`;
  return html`<section class="panel" aria-label="Post">
    <h1>${symbol(post.genre)}${GENRES[post.genre]}</h1>
    <div class="details" tabindex="0">
      <p class="comment">${post.comment}</p>
      <p class="standing">${standing}${post.blocks ? ". Your routes keep away from it." : ""}</p>
    </div>
    ${post.own
      ? nothing
      : html`<div class="actions" role="group" aria-label="Is it right?">
          ${button("True", "yes", () => vote(post.id, "yes"))} ${button("So-so", "so-so", () => vote(post.id, "so-so"))}
          ${button("Not true", "close", () => vote(post.id, "no"))}
        </div>`}
    <div class="actions">
      ${button("Back", "back", closeSheet)} ${post.own ? button("Remove", "close", () => withdraw(post.id)) : nothing}
      ${post.genre in BARRIERS ? nothing : button("Go here", "go", () => planRoutes(post), "primary wide")}
    </div>
  </section>`;
}
