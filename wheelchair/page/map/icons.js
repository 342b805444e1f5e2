// The map's icons are drawn here, so the style needs no sprite. Shape tells them apart as well as colour.

import { BARRIERS, GENRES } from "../genres.js";
import { SYMBOLS } from "../symbols.js";

export const PIXEL_RATIO = 2;
const SIZE = 44;

/** @type {Record<string, string>} */
const SHAPES = {
  disc: "M4 22a18 18 0 1 0 36 0a18 18 0 1 0-36 0",
  diamond: "M22 1L43 22 22 43 1 22z",
  square: "M10 6h24a4 4 0 0 1 4 4v24a4 4 0 0 1-4 4H10a4 4 0 0 1-4-4V10a4 4 0 0 1 4-4",
  arrow: "M22 4L37 38 22 30 7 38z",
};

/**
 * @param {string} shape
 * @param {string} fill
 * @param {string} [symbol]
 * @param {string} [ink]
 */
function draw(shape, fill, symbol, ink = "#fff") {
  const side = SIZE * PIXEL_RATIO;
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(side, side).getContext("2d"));
  pen.scale(PIXEL_RATIO, PIXEL_RATIO);
  Object.assign(pen, { fillStyle: fill, strokeStyle: ink, lineWidth: 2.5, lineJoin: "round", lineCap: "round" });
  pen.fill(new Path2D(SHAPES[shape]));
  pen.stroke(new Path2D(SHAPES[shape]));
  if (symbol) {
    pen.translate(12.4, 12.4);
    pen.scale(0.8, 0.8);
    pen.stroke(new Path2D(SYMBOLS[symbol]));
  }
  return pen.getImageData(0, 0, side, side);
}

/** @returns {[string, ImageData][]} */
export function icons() {
  /** @type {[string, ImageData][]} */
  const all = [
    ["chair", draw("arrow", "#0b57d0")],
    ["chair-still", draw("disc", "#0b57d0")],
    ["chair-lost", draw("disc", "#6b7280")],
    ["destination", draw("disc", "#14202e", "arrive")],
    ["blocker", draw("diamond", "#a4161a", "close")],
    ["worst-spot", draw("square", "#ffc233", "warning", "#14202e")],
    ["map-barrier", draw("diamond", "#a4161a")],
  ];
  for (const name of ["station", "toilet", "lift"]) all.push([`map-${name}`, draw("square", "#4a5a6e", name)]);
  for (const genre of Object.keys(GENRES)) {
    if (!(genre in BARRIERS)) all.push([genre, draw("disc", "#0a6147", genre)]);
    else all.push([genre, draw("diamond", "#ffc233", genre, "#14202e")], [`${genre}-blocks`, draw("diamond", "#a4161a", genre)]);
  }
  return all;
}
