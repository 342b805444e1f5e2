// The sheets that the chair and the community page share.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { editorSheets } from "./editor.js";
import { lookingSheets } from "./looking.js";
import { button, paragraph } from "./parts.js";
import { peopleSheets } from "./people.js";
import { placeSheets } from "./places.js";
import { postSheets } from "./post.js";
import { routeSheets } from "./routes.js";
import { sharingSheets } from "./sharing.js";

/** @type {SheetViews} */
const SHARED = {
  ...{ ...editorSheets, ...lookingSheets, ...peopleSheets, ...placeSheets, ...postSheets, ...routeSheets, ...sharingSheets },
  waiting: ({ title }) => ({ title, content: html`<progress aria-label=${title}></progress>`, foot: nothing }),
  confirm: ({ title, text, label, action }) => ({ title, symbol: "warning", content: paragraph(text, "comment large"), rail: button(label, "yes", action, "risky") }),
};

/** @type {(state: State, own: SheetViews) => Parts | null} */
export function sheetOf(state, own) {
  const { sheet } = state;
  return sheet && /** @type {(sheet: Sheet, state: State) => Parts} */ (own[sheet.name] ?? SHARED[sheet.name])(sheet, state);
}
