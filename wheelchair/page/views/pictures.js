// The drawings that go with the questions about limits, on a grid of 64 by 40.

import { html, svg } from "/page/vendor/lit-html/lit-html.js";

/** Seen from the side, with its wheels on y = 0. */
const CHAIR = svg`<circle cx="0" cy="-8" r="8" /><circle cx="13" cy="-2" r="2" /><circle cx="-1" cy="-29" r="2.6" class="solid" />
  <path d="M-1-24v11h12l3 8h3M-1-20h8" />`;

/** @param {unknown} shapes */
const drawing = (shapes) => html`<svg class="drawing" viewBox="0 0 64 40" aria-hidden="true">${shapes}</svg>`;

/** Heights are drawn larger than life, so that a centimetre shows. @param {number} cm */
export const kerbPicture = (cm) => drawing(svg`<path class="ground" d="M0 35h42v${-1.6 * cm}h22V40H0z" /><g transform="translate(20 34)">${CHAIR}</g>`);

/** Downhill is negative. @param {number} grade_pct */
export function slopePicture(grade_pct) {
  const rise = 0.55 * grade_pct;
  const degrees = (Math.atan2(rise, 32) * 180) / Math.PI;
  return drawing(svg`<path class="ground" d="M0 ${32 + rise}L64 ${32 - rise}V40H0z" />
    <g transform="translate(28 ${31.2 + rise / 8}) rotate(${-degrees}) scale(.88)">${CHAIR}</g>`);
}

/** Seen from the front, between two posts. @param {number} metres */
export function widthPicture(metres) {
  const half = 24 * metres - 5;
  return drawing(svg`<path class="ground" d="M0 4h${32 - half}v32h${2 * half}V4H64v36H0z" /><circle cx="32" cy="9" r="2.8" class="solid" />
    <path d="M${35.5 - half} 21v13M${28.5 + half} 21v13M${35.5 - half} 26h${2 * half - 7}M28 26v-8q0-3 4-3t4 3v8M30 26v7M34 26v7" />`);
}

/** @type {Record<string, string>} */
const SURFACES = {
  smooth: "M0 35h64v5H0z",
  uneven: `M0 40v-5${"h7v2h1v-2".repeat(8)}v5z`,
  rough: `M0 40v-2${"a4 4 0 0 1 8 0".repeat(8)}v2z`,
  loose: `M0 40v-3${"l2-3 2 4 2-2 2 1".repeat(8)}v3z`,
};

/** @param {string} surface */
export const surfacePicture = (surface) => drawing(svg`<path class="ground" d=${SURFACES[surface]} /><g transform="translate(27 33.5)">${CHAIR}</g>`);

const POWERED = svg`<circle cx="0" cy="-5" r="5" /><circle cx="15" cy="-3" r="3" /><circle cx="0" cy="-29" r="2.6" class="solid" />
  <path d="M-5-26v14h16l3 6M0-24v8h10M0-20h12v-3" /><path class="solid" d="M4-11h7v5H6z" />`;
const COMPANION = svg`<circle cx="-20" cy="-30" r="2.6" class="solid" /><path d="M-20-25l-1 11-4 14M-21-14l5 6v8M-20-23l7 4h8" />`;

/** @param {string} profile */
export const chairPicture = (profile) =>
  drawing(svg`<path class="ground" d=${SURFACES.smooth} />
    <g transform="translate(${profile === "assisted" ? 36 : 27} 34)">${profile === "powered" ? POWERED : CHAIR}${profile === "assisted" ? COMPANION : ""}</g>`);
