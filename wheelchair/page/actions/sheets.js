// Going from screen to screen, and telling the rider what has happened.

import { state, update } from "../state.js";

const OVER_THE_MAP_MS = 20000;
const AFRESH = { page: 0, keyboard: null, notice: null };

/** Back leads to the present sheet. @param {Sheet} sheet */
export const open = (sheet) => update({ ...AFRESH, sheet, trail: [...state.trail, { sheet: state.sheet, page: state.page }] });

/** Back leads to where it led before. @param {Sheet} sheet */
export const show = (sheet) => (state.sheet ? update({ ...AFRESH, sheet }) : open(sheet));

/** Changes the open sheet, if it is still that one. @type {<Name extends Sheet["name"]>(name: Name, changes: Partial<Sheet & {name: Name}>) => void} */
export function amend(name, changes) {
  if (state.sheet?.name === name) update({ sheet: /** @type {Sheet} */ ({ ...state.sheet, ...changes }) });
}

export function back() {
  const last = state.trail.at(-1);
  if (last?.sheet) update({ ...AFRESH, ...last, trail: state.trail.slice(0, -1) });
  else closeSheets();
}

export const closeSheets = () => update({ ...AFRESH, sheet: null, trail: [], following: true, stops: [] });

/** For what cannot be undone. @type {(title: string, text: string, label: string, action: () => unknown) => void} */
export const confirm = (title, text, label, action) => open({ name: "confirm", title, text, label, action });

/**
 * On a sheet it stays until the rider goes on. Over the map it fades, and its Undo stays in the menu.
 * @type {(text: string, undo?: () => unknown, addDetails?: () => unknown) => void}
 */
export function notify(text, undo, addDetails) {
  const notice = { text, undo, addDetails };
  update({ notice, undoable: undo ? notice : state.undoable });
  setTimeout(() => state.notice === notice && !state.sheet && update({ notice: null }), OVER_THE_MAP_MS);
}

export function undo() {
  const action = state.undoable?.undo;
  update({ notice: null, undoable: null });
  action?.();
}

/**
 * Shows a refusal to the rider, and ignores a second touch while the first is being answered.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => Promise<unknown>} action
 * @returns {(...given: Arguments) => Promise<void>}
 */
export function attempt(action) {
  let busy = false;
  return async (...given) => {
    if (busy) return;
    busy = true;
    await action(...given).catch(complain);
    busy = false;
  };
}

/** @param {Error} error */
export const complain = (error) => notify(error.message);
