// Where the rider is, in words to read out on the phone.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { open } from "../actions/sheets.js";
import { ago, distance, t } from "../text.js";
import { button, paragraph, picture, symbol } from "./parts.js";

/** @type {SheetViews} */
export const helpSheets = {
  help({ words }, { rider, position, connected, heardMs }) {
    const { lat, lon, accuracy_m = 0, age_s = 0, here } = position ?? {};
    const at = lat !== undefined && lon !== undefined && `${lat.toFixed(5)}, ${lon.toFixed(5)}`;
    const away_s = connected ? 0 : (performance.now() - heardMs) / 1000;
    const stale = at && !(connected && here) && t("GPS is lost. This is where you were {ago}.", { ago: ago(age_s + away_s) });
    const contact = rider?.contact_phone
      ? html`<p class="contact">${symbol("phone")}<span>${rider.contact_name} <b>${rider.contact_phone}</b></span></p>`
      : nothing;
    return {
      title: t("Say where you are"),
      symbol: "help",
      content: html`<div class="help">
        <div>
          ${paragraph(stale, "standing")} ${paragraph(!at && t("The chair does not know where it is. Ask someone nearby, or look for a street sign."), "large")}
          ${words.map((text, number) => paragraph(text, number ? "" : "large strong"))}
          ${paragraph(at && t("Latitude and longitude: {at}", { at }))} ${paragraph(at && accuracy_m >= 3 && t("To within about {length}", { length: distance(accuracy_m) }), "soft")}
          ${contact}
        </div>
        ${at ? picture(`/api/whereabouts.png?at=${encodeURIComponent(at)}`, t("QR code of your position"), "code") : nothing}
      </div>`,
      rail: rider?.contact_phone ? nothing : button(t("Contact"), "phone", () => open({ name: "contact" })),
    };
  },
};
