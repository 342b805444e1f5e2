// The page's one state. Actions and the daemon's events change it; views and the map only read it.

/** @type {State} */
export let state = {
  setup: null,
  posts: null,
  position: null,
  ride: null,
  guidance: null,
  chair: null,
  speech: null,
  sync: null,
  visitor: null,
  connected: true,
  following: true,
  canDrawMap: true,
  mine: null,
  stops: [],
  sheet: null,
  notice: null,
};

/** @type {((now: State, before: State) => void)[]} */
const watchers = [];

/** @param {(now: State, before: State) => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {Partial<State>} changes */
export function update(changes) {
  const before = state;
  state = { ...state, ...changes };
  for (const watcher of watchers) watcher(state, before);
}
