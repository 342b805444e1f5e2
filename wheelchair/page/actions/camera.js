// The chair's camera. It is on only while its sheet is open.

import { state, watch } from "../state.js";
import { t } from "../text.js";
import { addPhoto, change } from "./posting.js";
import { attempt } from "./sheets.js";

/** One element for good: setting its stream again at each drawing would restart the picture. */
export const viewfinder = Object.assign(document.createElement("video"), { autoplay: true, muted: true, playsInline: true, ariaHidden: "true" });

export const openCamera = attempt(async () => {
  const video = { width: { ideal: 1280 }, facingMode: "environment" };
  viewfinder.srcObject = await navigator.mediaDevices.getUserMedia({ video }).catch(() => {
    throw new Error(t("There is no camera, or it may not be used. Choose a file instead."));
  });
  change({}, "camera");
  switchOffIfUnseen();
});

export const takePhoto = attempt(async () => {
  if (!viewfinder.videoWidth) throw new Error(t("The camera is still starting."));
  const canvas = new OffscreenCanvas(viewfinder.videoWidth, viewfinder.videoHeight);
  canvas.getContext("2d")?.drawImage(viewfinder, 0, 0);
  addPhoto(await canvas.convertToBlob({ type: "image/jpeg", quality: 0.95 }));
});

function switchOffIfUnseen() {
  if (state.sheet?.name === "camera" || !(viewfinder.srcObject instanceof MediaStream)) return;
  for (const track of viewfinder.srcObject.getTracks()) track.stop();
  viewfinder.srcObject = null;
}

watch(switchOffIfUnseen);
