import { lookForNetworks } from "./actions/connecting.js";
import { refreshHelp } from "./actions/routing.js";
import { closeSheets } from "./actions/sheets.js";
import { listen } from "./daemon.js";
import { dwell } from "./input/dwell.js";
import { scan } from "./input/scanning.js";
import { filterTouches } from "./input/touch.js";
import { showOnScreen } from "./showing.js";
import { speak } from "./speech.js";
import { watch } from "./state.js";
import { w } from "./text.js";
import { showsNetworks } from "./views/first-run.js";
import { screen } from "./views/screen.js";

const HELP_EVERY_MS = 3000;
const LEFT_OPEN_MS = 30000;
const LEFT_BEHIND_M = 40;

listen();
showOnScreen(screen, w("Wheelchair navigator"));
filterTouches();
dwell();
scan();
speak();
watch((now, before) => showsNetworks(now) && !showsNetworks(before) && before.sheet?.name !== "password" && lookForNetworks());
// A knock on Menu or Report must not hide the guidance for the rest of the ride, nor post at a place long passed.
let opened = { atMs: 0, along_m: 0 };
watch(({ turn, page, sheet, guidance }, before) => {
  if (turn !== before.turn || page !== before.page) opened = { atMs: performance.now(), along_m: guidance?.along_m ?? 0 };
  const isLeftOpen = guidance && performance.now() - opened.atMs > LEFT_OPEN_MS && Math.abs(guidance.along_m - opened.along_m) > LEFT_BEHIND_M;
  if (isLeftOpen && (sheet?.name === "menu" || sheet?.name === "report")) closeSheets();
});
setInterval(refreshHelp, HELP_EVERY_MS);
