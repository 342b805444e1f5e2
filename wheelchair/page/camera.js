// The chair's camera. It is on only while its sheet is open.

import { attempt } from "./actions.js";
import { addPhoto, change } from "./posting.js";
import { state, watch } from "./state.js";

/** @type {MediaStream | null} */
export let stream = null;

export const openCamera = attempt(async () => {
  const video = { width: { ideal: 1280 }, facingMode: "environment" };
  stream = await navigator.mediaDevices.getUserMedia({ video }).catch(() => {
    throw new Error("There is no camera, or it may not be used. Choose a file instead.");
  });
  change({}, "camera");
  switchOffIfUnseen();
});

export const takePhoto = attempt(async (/** @type {Draft} */ draft) => {
  const video = /** @type {HTMLVideoElement} */ (document.querySelector("video"));
  if (!video.videoWidth) throw new Error("The camera is still starting.");
  const canvas = new OffscreenCanvas(video.videoWidth, video.videoHeight);
  canvas.getContext("2d")?.drawImage(video, 0, 0);
  addPhoto(draft, await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 }));
});

function switchOffIfUnseen() {
  if (state.sheet?.name === "camera") return;
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
}

watch(switchOffIfUnseen);
