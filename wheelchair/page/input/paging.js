// What does not fit goes on to further pages, as CSS columns, so that nothing is cut off and nothing needs a drag.

import { screenOf, state, update, watch } from "../state.js";
import { controls, firstControl, habits, isField, markOnly } from "./controls.js";

const book = () => /** @type {HTMLElement} */ (document.querySelector(".pages"));
const stride = () => book().getBoundingClientRect().width + (parseFloat(getComputedStyle(book()).columnGap) || 0);

export const turnPage = () => update({ page: (state.page + 1) % state.pages });

/** @type {State | null} as the last count left it */
let counted = null;

function count() {
  // The pager changes the room, and so the count. Once in answer to itself, the count may only rise.
  const pages = Math.max(state === counted ? state.pages : 1, Math.ceil(book().scrollWidth / stride() - 0.02));
  const page = Math.min(state.page, pages - 1);
  book().scrollLeft = page * stride();
  if (pages === state.pages && page === state.page) return;
  update({ pages, page });
  counted = state;
}

/** A screen reader starts at the new screen's title, and a keyboard at its first control. */
function focusFirst() {
  const field = state.keyboard && document.getElementById(state.keyboard.field);
  const first = habits().input === "keys" ? firstControl() : null;
  (field ?? first ?? document.querySelector("h1"))?.focus({ preventScroll: true, focusVisible: Boolean(first) || isField(field) });
}

/** Call it once the screen has been drawn. */
export function keepPages() {
  watch((now, before) => {
    count();
    if (now.page && !now.sheet && now.guidance?.next.at_m !== before.guidance?.next.at_m) update({ page: 0 }); // the next move
    if (screenOf(now) === screenOf(before)) return;
    markOnly("busy", []);
    focusFirst();
  });
  book().addEventListener("load", count, true); // of a photo
  document.fonts.addEventListener("loadingdone", count);
  book().addEventListener("focusin", ({ target }) => {
    const from = /** @type {Element} */ (target).getClientRects()[0].left - book().getBoundingClientRect().left + book().scrollLeft;
    if (!controls().includes(/** @type {HTMLElement} */ (target)) || Math.abs(book().scrollLeft - state.page * stride()) > 1) update({ page: Math.floor((from + 1) / stride()) });
  });
  // A screen reader scrolls to what it reads.
  book().addEventListener("scrollend", () => update({ page: Math.round(book().scrollLeft / stride()) }));
}
