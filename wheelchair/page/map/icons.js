// The map's icons are drawn here as they are needed, so the style has no sprite.

import { BADGES, SYMBOLS } from "../symbols.js";

export const PIXEL_RATIO = 2;
const GRID = 44;
const ICON_MM = 8.4;

/** @type {(name: string, pixelsPerMm: number) => ImageData} its name is a badge and a symbol, such as "blocked steps" */
export function drawIcon(name, pixelsPerMm) {
  const [badge, symbol] = name.split(" ");
  const { shape, fill, ink, lowered = 0, scale = 0.8 } = BADGES[badge];
  const side = Math.round(ICON_MM * pixelsPerMm * PIXEL_RATIO);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(side, side).getContext("2d", { willReadFrequently: true }));
  pen.scale(side / GRID, side / GRID);
  Object.assign(pen, { fillStyle: fill, strokeStyle: ink, lineWidth: 2.4, lineJoin: "round", lineCap: "round" });
  pen.fill(new Path2D(shape));
  pen.stroke(new Path2D(shape));
  pen.translate(GRID / 2 - 12 * scale, GRID / 2 - 12 * scale + lowered);
  pen.scale(scale, scale);
  pen.lineWidth = 2.3 / scale;
  pen.stroke(new Path2D(SYMBOLS[symbol]));
  return pen.getImageData(0, 0, side, side);
}
