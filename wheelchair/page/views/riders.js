// The riders who share this chair.

import { html, nothing } from "/page/vendor/lit-html/lit-html.js";
import { open } from "../actions/sheets.js";
import { eraseRider, handOver, nameOf, prefer } from "../actions/tailoring.js";
import { t } from "../text.js";
import { button, field, paragraph, row, rows, tiles } from "./parts.js";

/** @type {SheetViews} */
export const riderSheets = {
  riders(_, { rider: me }) {
    const everyone = me ? [me, ...me.others] : [];
    return {
      title: t("Who is riding?"),
      content: rows(
        everyone.map((rider) => row("chair", nameOf(rider), rider === me && t("Riding now"), () => open({ name: "rider", rider }))),
        row("plus", t("A new rider"), "", () => handOver(null)),
      ),
    };
  },
  rider({ rider: chosen }, { rider: me }) {
    const rider = me?.id === chosen.id ? me : chosen;
    const name = nameOf(rider);
    return {
      title: name,
      symbol: "chair",
      content: html`${rider === me ? field("name", t("Name"), me.name, (name) => prefer({ name }), { most: 60 }) : nothing}
        ${paragraph(t("Each rider has their own limits, places and key. Posts that are not “only for me” help them all."))}
        ${tiles(rider === me ? nothing : button(t("Ride now"), "go", () => handOver(rider), "primary"), button(t("Erase rider"), "bin", () => eraseRider({ ...rider, name })))}`,
    };
  },
};
