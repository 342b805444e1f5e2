// Runs in the page. It measures what is on the screen, and returns each fault in words.

async function audit({ withAxe }) {
  const faults = [];
  const mm = Math.hypot(innerWidth, innerHeight) / (7 * 25.4); // of a 7-inch panel, whatever the page believes
  const book = document.querySelector(".pages");
  const page = book.getBoundingClientRect();
  const stride = page.width + parseFloat(getComputedStyle(book).columnGap);
  const named = (element) => (element.ariaLabel ?? element.textContent).trim().replace(/\s+/g, " ").slice(0, 40) || element.id;
  const isInside = (box, around, slack) => box.left >= around.left - 1 && box.right <= around.right + 1 && box.top >= around.top - slack && box.bottom <= around.bottom + slack;
  const shown = Number(document.querySelector(".pager b")?.textContent.split("/")[1] ?? 1);
  // The room that an element has: its own page if More leads there, or else the screen.
  const roomOf = (element, box) => {
    if (!book.contains(element)) return new DOMRect(0, 0, innerWidth, innerHeight);
    const number = Math.min(shown - 1, Math.floor((box.left + book.scrollLeft - page.left + 1) / stride));
    return new DOMRect(page.left + number * stride - book.scrollLeft, page.top, page.width, page.height);
  };

  const controls = [...document.querySelectorAll("#screen :is(button, [role=button], input, textarea)")].filter((each) => each.checkVisibility());
  const boxes = controls.map((each) => each.getClientRects()[0]);
  const isHere = (number) => !book.contains(controls[number]) || isInside(boxes[number], page, 1);
  controls.forEach((each, number) => {
    const box = boxes[number];
    const isLesser = each.matches(".lesser, .pager, .pause, .keyboard *, input, textarea");
    if (Math.min(box.width, box.height) < (isLesser ? 12 : 20) * mm) faults.push(`too small: ${named(each)}`);
    if (!isInside(box, roomOf(each, box), 1)) faults.push(`cut off: the control ${named(each)}`);
    for (const [place, other] of boxes.slice(0, number).entries()) {
      const gap = Math.max(box.left - other.right, other.left - box.right, box.top - other.bottom, other.top - box.bottom);
      if (isHere(number) && isHere(place) && gap < 3 * mm - 0.5) faults.push(`too close: ${named(each)} and ${named(controls[place])}`);
    }
  });
  if (document.querySelector(".guidance") && controls.length > 6) faults.push("more than six actions");

  const lightness = (colour) => {
    const [red, green, blue] = colour.match(/[\d.]+/g).map((part) => part / 255).map((part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  const walker = document.createTreeWalker(document.getElementById("screen"), NodeFilter.SHOW_TEXT);
  const range = new Range();
  while (walker.nextNode()) {
    const [node, element] = [walker.currentNode, walker.currentNode.parentElement];
    if (!node.data.trim() || !element.checkVisibility() || element.closest(".unseen, .search label")) continue;
    const style = getComputedStyle(element);
    let behind = element;
    while (behind.id !== "screen" && !getComputedStyle(behind).backgroundColor.startsWith("rgb(")) behind = behind.parentElement;
    const ratio = behind.id === "screen" ? 1 : lightness(style.color) / lightness(getComputedStyle(behind).backgroundColor);
    if (Math.max(ratio, 1 / ratio) < 7) faults.push(`under 7:1: ${named(element)}`);

    range.selectNodeContents(node);
    const slack = 0.2 * parseFloat(style.fontSize); // a font's box is taller than its letters
    for (const box of range.getClientRects()) {
      const isHeld = behind.contains(book) || [...behind.getClientRects()].some((around) => isInside(box, around, slack));
      if (box.width > 0 && !(isHeld && isInside(box, roomOf(element, box), slack))) faults.push(`cut off: ${named(element)}`);
    }
    for (const { index, 0: word } of node.data.matchAll(/[A-Za-z']{2,}/g)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (range.getClientRects().length > 1) faults.push(`a word is broken: ${word}`);
    }
  }

  if (withAxe) {
    const rules = { "label-content-name-mismatch": { enabled: true }, "target-size": { enabled: true } };
    const { violations } = await axe.run({ ...(withAxe.runOnly ? withAxe : { rules }), resultTypes: ["violations"], preload: false, iframes: false });
    faults.push(...violations.map(({ id, nodes }) => `axe: ${id} at ${nodes[0].html.slice(0, 100)}`));
  }
  return [...new Set(faults)];
}

// Goes through the screens that a tour has kept, in each of these looks.
async function auditAll(looks) {
  const { update } = await import("/page/state.js");
  const found = {};
  for (const [name, state] of Object.entries(window.kept)) {
    for (const [look, withAxe] of looks) {
      update({ ...state, page: 0, pages: 1, rider: { ...state.rider, ...look } });
      await Promise.allSettled([...document.images].map((image) => image.decode()));
      update({});
      for (const fault of await audit({ withAxe })) (found[fault] ??= []).push(`${name} ${Object.values(look).join("/")}`);
    }
  }
  return found;
}
