// The community page's first screen, and the visitor's own sheet.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { closeSheet } from "../actions.js";
import { search } from "../finding.js";
import { askWho } from "../following.js";
import { update } from "../state.js";
import { button, symbol, toggle, turnPage } from "../views/parts.js";
import { backUp, become, bringBack, chooseProfile, erase, join, openAccount } from "./account.js";

/** @type {View} */
export function visiting({ setup, connected, visitor, canDrawMap }) {
  const lack = setup && !setup.map ? "This hub has no map yet." : canDrawMap ? null : "This browser cannot draw the map: it needs WebGL 2.";
  const problem = connected ? lack : "The hub is not answering…";
  const hint = visitor?.end ? "Now touch where you start, or search for it" : "Touch the map where you want to go";
  return html`<p class="banner ${problem ? "problem" : "hint"}" role="status">${problem ?? hint}</p>
    <div class="progress">
      ${button(visitor?.end ? "Search" : "Where to", "search", () => search(""), "primary")}
      ${visitor?.end ? button("Back", "back", () => become({ end: null })) : button("Me", "people", () => openAccount())}
    </div>`;
}

/** @type {(sheet: AccountSheet, state: State) => unknown} */
export function accountSheet(sheet, { visitor, setup }) {
  const { chair, invite, isErasing } = sheet;
  const isJoining = chair || !visitor?.isMember;
  const profile = visitor?.profile ?? setup?.profile;
  /** @param {{target: HTMLInputElement}} event */
  const typed = ({ target }) => update({ sheet: { ...sheet, invite: target.value } });
  const chooseFile = () => /** @type {HTMLElement} */ (document.querySelector("input[type=file]")).click();
  return html`<section class="whole" aria-label="Me">
    <h1>${symbol("people")}<span>${chair ? `Enrol the chair ${chair.name}` : isJoining ? "Join, to post and vote" : visitor.name}</span></h1>
    <div class="details" tabindex="0">
      ${isJoining
        ? html`<label>Invite<input autocomplete="off" autocapitalize="characters" maxlength="200" .value=${invite} @input=${typed} /></label>
            ${chair ? html`<p>Check that the chair shows this name.</p>` : html`<p>Your posts, photos, votes and follows are public, under a made-up name, and dated to the hour. The hub plans your trips, and keeps none.</p>`}`
        : html`<p class="standing">Your key is only in this browser. With its backup you can come back to your posts, and so can anyone else who has it.</p>`}
      ${chair ? nothing : html`<h2>Plan trips for</h2>
            ${setup?.profiles.map((each) => toggle(each, each === profile ? "yes" : "plus", () => chooseProfile(each), each === profile, "row"))}`}
      <input type="file" hidden @change=${(/** @type {{target: HTMLInputElement}} */ { target }) => bringBack(target.files?.[0])} />
    </div>
    <div class="keys">
      ${isJoining
        ? html`${button(chair ? "Enrol" : "Join", "yes", () => join(sheet), "primary")} ${chair ? nothing : button("I have a key", "file", chooseFile)}`
        : html`${button("Back up key", "lock", backUp)} ${button("People", "people", () => askWho(""))}
          ${toggle("Erase all", "close", () => update({ sheet: { ...sheet, isErasing: !isErasing } }), Boolean(isErasing))}`}
      ${isErasing ? button("Erase all for good", "warning", erase, "risky across") : nothing}
      ${button("More", "more", turnPage, "foot first")} ${button("Back", "back", closeSheet, "foot last")}
    </div>
  </section>`;
}
