// Plays what the daemon says. A hazard cuts a turn short; anything else waits its turn, and is dropped once stale.

import { isControl, labelOf } from "./input/controls.js";
import { screenOf, state, watch } from "./state.js";

const WAITS_AT_MOST_MS = 3000;
const LONGEST_READING = 600;

export const player = new Audio();
export const reader = new Audio();
let readings = 0;

const isBusy = () => !player.paused && !player.ended;

/** @param {string | null} url */
async function fetchSound(url) {
  const response = url && (await fetch(url).catch(() => null));
  return response && response.ok ? response.blob() : null;
}

/** @type {(audio: HTMLAudioElement, sound: Blob) => Promise<void>} */
function start(audio, sound) {
  URL.revokeObjectURL(audio.src);
  audio.src = URL.createObjectURL(sound);
  return audio.play().catch(() => {}); // outside the kiosk, a browser is silent until the page has been touched
}

/** @param {Utterance} said */
async function play({ id, audio, interrupts }) {
  if (interrupts) player.pause();
  const sound = await fetchSound(audio);
  if (!sound) return;
  if (isBusy()) {
    await new Promise((resolve) => {
      player.addEventListener("pause", resolve, { once: true });
      setTimeout(resolve, WAITS_AT_MOST_MS);
    });
  }
  if (state.speech?.said?.id !== id || state.speech.muted) return;
  reader.pause();
  await start(player, sound);
}

/** A label, if the rider wants them spoken. Guidance goes first. @param {string} text */
export async function readOut(text) {
  if (!state.rider?.speak_labels || !text.trim() || isBusy()) return;
  const number = ++readings;
  reader.pause();
  const sound = await fetchSound(`/api/speech/reading?text=${encodeURIComponent([...text].slice(0, LONGEST_READING).join(""))}`);
  if (sound && number === readings && !isBusy()) await start(reader, sound);
}

/** The title, and the text of this page that is no control. */
const readScreen = () =>
  readOut([...document.querySelectorAll("h1, .pages :is(p, li)")].map((each) => each.textContent?.trim()).join(". "));

export function speak() {
  watch((now, before) => {
    const { speech, ride, connected, notice } = now;
    if (speech?.muted || !ride || !connected) player.pause();
    else if (speech?.said && speech.said.id !== before.speech?.said?.id) play(speech.said);
    if (notice && notice !== before.notice) readOut(notice.text);
    else if (screenOf(now) !== screenOf(before) && !now.rider?.input.includes("switch") && now.rider?.speak_labels) readScreen();
  });
  addEventListener("focusin", ({ target }) => isControl(target) && readOut(labelOf(/** @type {HTMLElement} */ (target))));
}
