// Switch scanning. With one switch the ring moves by itself; with two, Space moves it and Enter chooses.

import { readOut } from "../speech.js";
import { screenOf, state, watch } from "../state.js";
import { aimAt, boxOf, controls, firstControl, habits, labelOf, markOnly, meaningOf } from "./controls.js";

const ONE_BY_ONE_UP_TO = 8;
const FIRST_STEP_LONGER = 1.5;
const IDLE_CYCLES = 3;
const OWN_DOING_MS = 3000;

/** Where the ring is: on a step of the cycle, and perhaps inside that row. Null while it rests. @type {{step: number, item: number | null} | null} */
let ring = null;
let cycles = 0;
let timer = 0;
let press = () => {};
/** @type {string | null | undefined} */
let meant;
let pressedMs = -Infinity;

export const isScanning = () => habits().input.includes("switch");

/** Each control of the rail is a step of its own, so Back is in every cycle. */
function steps() {
  const all = controls();
  /** @type {HTMLElement[][]} */
  const rows = [];
  for (const each of all) {
    const row = rows.at(-1);
    const isBeside = row && row[0].parentElement === each.parentElement && Math.abs((boxOf(row[0])?.top ?? 0) - (boxOf(each)?.top ?? 0)) < 2;
    if (isBeside && all.length > ONE_BY_ONE_UP_TO && !each.closest(".rail")) row.push(each);
    else rows.push([each]);
  }
  return rows;
}

/** @type {(step: number, item?: number | null, isFirst?: boolean) => void} */
function rest(step, item = null, isFirst = true) {
  const rows = steps();
  if (step >= rows.length || (item ?? 0) >= rows[step].length) [step, item] = [0, null];
  const row = rows[step] ?? [];
  const ringed = item === null ? row : row.slice(item, item + 1);
  ring = { step, item };
  meant = ringed[0] && meaningOf(ringed[0]);
  markOnly("scanned", ringed);
  clearTimeout(timer);
  if (habits().input === "one-switch") timer = setTimeout(advance, 1000 * habits().scan_s * (isFirst ? FIRST_STEP_LONGER : 1));
  if (ringed.length === 1) ringed[0].focus({ preventScroll: true });
  else readOut(ringed.map(labelOf).join(", "));
  press = ringed.length === 1 ? aimAt(ringed[0]) : () => rest(step, 0);
}

function advance() {
  if (!ring) return start(firstControl());
  const rows = steps();
  if (ring.item !== null && ring.item + 1 < rows[ring.step]?.length) rest(ring.step, ring.item + 1, false);
  else if (ring.item !== null) rest(ring.step); // the end of a row is the way out of it
  else if (ring.step + 1 < rows.length) rest(ring.step + 1, null, false);
  else if (++cycles < IDLE_CYCLES) rest(0);
  else sleep();
}

function sleep() {
  clearTimeout(timer);
  markOnly("scanned", []);
  ring = null;
}

export function wake() {
  cycles = 0;
  if (isScanning() && state.lock === null) rest(ring?.step ?? 0, ring?.item);
  else sleep();
}

/** The ring waits while a switch is down. Returns what its release does. @param {string} key */
export function switchDown(key) {
  clearTimeout(timer);
  cycles = 0;
  if (!ring || (key === " " && habits().input === "two-switches")) return advance;
  const [before, chosen] = [ring, press];
  return () => {
    const isLetter = document.querySelectorAll("[data-scanned]").length === 1 && document.querySelector(".keyboard [data-scanned]");
    pressedMs = performance.now();
    chosen();
    // It stays on a control that may be wanted again, such as Plus. After a letter it starts from the top.
    if (isLetter) rest(0);
    else if (ring === before) wake();
  };
}

export function scan() {
  let offered = "";
  watch((now, before) => {
    if (!isScanning()) return void (ring && sleep());
    const [wasOffered, isNew] = [offered, screenOf(now) !== screenOf(before) || now.page !== before.page || now.rider?.input !== before.rider?.input];
    offered = controls().map(meaningOf).join();
    if (isNew) start(firstControl());
    else if (ring && offered !== wasOffered) {
      // The ring follows its control. If that has gone by itself, the next press only wakes the ring.
      const same = controls().find((each) => meaningOf(each) === meant);
      if (same) start(same, ring.item !== null);
      else if (performance.now() - pressedMs < OWN_DOING_MS) wake();
      else sleep();
    }
  });
}

/** @type {(control: HTMLElement | undefined, isInside?: boolean) => void} */
function start(control, isInside = false) {
  const step = Math.max(0, steps().findIndex((row) => control && row.includes(control)));
  ring = { step, item: isInside && control ? steps()[step].indexOf(control) : null };
  wake();
}
