// The controls that are on the screen now. Touch, keys, switches and dwell all choose among these.

import { state } from "../state.js";

const CONTROLS = "button, [role=button], input:not([hidden]), textarea";
const REACH_MM = 6; // a touch that misses by less goes to the nearest control

/** A visitor to the community page has the defaults. */
export const habits = () => state.rider ?? { input: "touch", repeat_s: 0, hold_s: 0, scan_s: 1.5, dwell_s: 1, speak_labels: false };

/** @param {number} millimetres */
export const pixels = (millimetres) => millimetres * parseFloat(getComputedStyle(document.body).getPropertyValue("--mm"));

/** @param {EventTarget | null} element */
export const isControl = (element) => element instanceof HTMLElement && element.matches(CONTROLS);

/** @param {EventTarget | null} element */
export const isField = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

/** In reading order. Those on other pages are left out. */
export function controls() {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(`#screen :is(${CONTROLS})`)]).filter((each) => boxOf(each));
}

/** Where the ring starts: never on what cannot be undone. */
export const firstControl = () => /** @type {HTMLElement | undefined} */ (document.querySelector(".rail .risky ~ .back") ?? controls()[0]);

/** The part of it that shows, if any. @param {Element} element */
export function boxOf(element) {
  const { left, right, top, bottom } = element.closest(".pages")?.getBoundingClientRect() ?? new DOMRect(0, 0, innerWidth, innerHeight);
  return [...element.getClientRects()].find((box) => box.right > left + 1 && box.left < right - 1 && box.bottom > top && box.top < bottom);
}

/** @type {(box: DOMRect | undefined, point: Spot) => number} */
export const gapTo = (box, { x, y }) => (box ? Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom)) : Infinity);

/** @param {Spot} point */
export function controlNear(point) {
  const [nearest] = controls()
    .map((element) => ({ element, gap: gapTo(boxOf(element), point) }))
    .sort((one, other) => one.gap - other.gap);
  return nearest?.gap <= pixels(REACH_MM) ? nearest.element : null;
}

/** @param {HTMLElement} element */
export const labelOf = (element) => element.ariaLabel ?? (isField(element) ? element.labels?.[0]?.textContent : element.innerText) ?? "";

/** Its label, without a second line that may change. @param {HTMLElement} element */
export const meaningOf = (element) => element.ariaLabel ?? (element.querySelector("b") ?? element).textContent;

/** What presses this control, unless the screen has meanwhile put another in its place. @param {HTMLElement} element */
export function aimAt(element) {
  const meant = meaningOf(element);
  return () => {
    if (!element.isConnected || meaningOf(element) !== meant) return;
    if (isField(element)) element.focus({ preventScroll: true });
    element.click();
  };
}

/** Marks these elements, and no others, for the style sheet. @type {(mark: string, elements: HTMLElement[]) => void} */
export function markOnly(mark, elements) {
  for (const each of document.querySelectorAll(`[data-${mark}]`)) each.removeAttribute(`data-${mark}`);
  for (const each of elements) each.setAttribute(`data-${mark}`, "");
}
