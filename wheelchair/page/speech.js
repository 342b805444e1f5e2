// Plays what the daemon says. A hazard cuts a turn short; anything else waits its turn, and is dropped once stale.

import { state, watch } from "./state.js";

const WAITS_AT_MOST_MS = 3000;

export const player = new Audio();

/** @param {Utterance} said */
async function play({ id, audio, interrupts }) {
  if (interrupts) player.pause();
  const response = audio && (await fetch(audio).catch(() => null));
  if (!response || !response.ok) return;
  const sound = await response.blob();
  if (!player.paused && !player.ended) {
    await new Promise((resolve) => {
      player.addEventListener("pause", resolve, { once: true });
      setTimeout(resolve, WAITS_AT_MOST_MS);
    });
  }
  if (state.speech?.said?.id !== id || state.speech.muted) return;
  URL.revokeObjectURL(player.src);
  player.src = URL.createObjectURL(sound);
  await player.play().catch(() => {}); // outside the kiosk, a browser is silent until the page has been touched
}

watch(({ speech, ride, connected }, before) => {
  if (speech?.muted || !ride || !connected) player.pause();
  else if (speech?.said && speech.said.id !== before.speech?.said?.id) play(speech.said);
});
