/** @param {number} metres */
export function distance(metres) {
  if (metres >= 995) return `${(metres / 1000).toFixed(1)} km`;
  const step = metres < 50 ? 5 : 10;
  return `${Math.round(metres / step) * step} m`;
}

/** @param {number} seconds */
export function duration(seconds) {
  const minutes = Math.max(1, Math.round(seconds / 60));
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${String(minutes % 60).padStart(2, "0")}`;
}

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
