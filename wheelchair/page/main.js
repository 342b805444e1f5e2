import { lookForNetworks } from "./actions/connecting.js";
import { refreshHelp } from "./actions/routing.js";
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

listen();
showOnScreen(screen, w("Wheelchair navigator"));
filterTouches();
dwell();
scan();
speak();
watch((now, before) => showsNetworks(now) && !showsNetworks(before) && before.sheet?.name !== "password" && lookForNetworks());
setInterval(refreshHelp, HELP_EVERY_MS);
