// The page's one state. Actions and the daemon's events change it; views and the map only read it.

/** @type {State} */
export let state = {
  setup: null,
  rider: null,
  download: null,
  posts: null,
  position: null,
  ride: null,
  guidance: null,
  chair: null,
  mine: null,
  speech: null,
  sync: null,
  visitor: null,
  wording: { language: "en", units: "metric", text: {}, keyboards: [] },
  heardMs: 0,
  connected: true,
  following: true,
  canDrawMap: true,
  stops: [],
  sheet: null,
  trail: [],
  turn: 0,
  step: 0,
  page: 0,
  pages: 1,
  keyboard: null,
  notice: null,
  undoable: null,
  wifi: null,
  lock: null,
  isDwellPaused: false,
};

const MOST_ROUNDS = 30; // watchers that undo each other's work must not freeze the screen
/** @type {Set<(now: State, before: State) => void>} */
const watchers = new Set();
/** @type {State | null} what the watchers have seen, while they are being told */
let told = null;

/** Returns what ends the watching. @param {(now: State, before: State) => void} watcher */
export function watch(watcher) {
  watchers.add(watcher);
  return () => watchers.delete(watcher);
}

/** A watcher may update in its turn. Every watcher hears of that afterwards. @param {Partial<State>} changes */
export function update(changes) {
  const isTelling = told;
  told ??= state;
  state = { ...state, ...changes };
  if (isTelling) return;
  try {
    for (let round = 0; told !== state; round++) {
      if (round === MOST_ROUNDS) throw new Error(`The screen does not settle, at ${screenOf(state)}`);
      const /** @type {State} */ now = state;
      for (const watcher of watchers) watcher(now, /** @type {State} */ (told));
      told = now;
    }
  } finally {
    told = null;
  }
}

/** @param {State} state */
export const isFirstRun = ({ rider, ride }) => rider?.is_set_up === false && !ride;

/** The same for as long as the rider is looking at the same set of controls. @param {State} now */
export const screenOf = (now) =>
  [now.turn, isFirstRun(now) && now.step, !now.sheet && Boolean(now.ride && now.guidance), now.keyboard?.field, now.lock === null, !now.setup].join();
