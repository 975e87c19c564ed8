import type { Size } from "../../../../shared/paper.ts";
import { BAND_NAMES, type Dressing, type Sheet } from "../../page-api.ts";
import { create, important } from "../dom.ts";
import { inMarginBoxes, ownPageStyles, setOwnRules } from "../own-rules.ts";
import { createBand, extentOf } from "./band.ts";

const NO_BOX =
  "margin: 0; padding: 0; border: 0; background: none; width: auto; height: auto; min-height: 0; max-width: none";
const NO_EFFECTS = `outline: 0; box-shadow: none; columns: auto; overflow: visible; writing-mode: horizontal-tb;
  transform: none; scale: none; zoom: 1; filter: none; align-content: normal`;

/** Leaves only what the bands inherit. Everything else that the document paints is on the pages below already. */
function bareRules({ width, height }: Size): string {
  return `
    @page { ${important(`size: ${width}px ${height}px; ${NO_BOX}`)} ${inMarginBoxes("content: none !important")} }
    html > :not(body), body > :not(galley-sheet), html::before, html::after, body::before, body::after { display: none !important }
  `;
}

/** A background that survived would be stamped over the whole page. Nothing beats an important inline style. */
function clearBackdrop(): void {
  const { documentElement: root, body } = document;
  const { color, colorScheme } = getComputedStyle(body);
  const bare = `display: block; ${NO_BOX}; ${NO_EFFECTS}`;
  body.style.cssText += important(`${bare}; color: ${color}; color-scheme: ${colorScheme}`);
  // A dark scheme on the root paints the sheet.
  root.style.cssText += important(`${bare}; color-scheme: light`);
  for (const style of ownPageStyles()) style.cssText = "";
}

function createSheet(dressing: Dressing, sheet: Sheet, number: number, count: number): HTMLElement {
  const breakBefore = number > 1 ? "page" : "auto";
  const element = create(
    "galley-sheet",
    important(
      `all: unset; display: block; contain: strict; justify-self: stretch; height: ${sheet.height}px; break-before: ${breakBefore}`,
    ),
  );
  element.dataset.page = `${number}`;
  for (const name of BAND_NAMES) {
    const band = createBand(dressing[name] ?? "", { number, count }, sheet.margins);
    band.style.left = `${sheet.margins.left}px`;
    band.style.width = `${sheet.width - sheet.margins.left - sheet.margins.right}px`;
    element.append(band);
  }
  return element;
}

export function showSheets(dressing: Dressing, sheets: Sheet[], paper: Size): void {
  setOwnRules("page", "");
  setOwnRules("sheets", bareRules(paper));
  clearBackdrop();
  for (const node of [...document.body.childNodes]) if (node instanceof Text) node.remove();
  for (const [index, sheet] of sheets.entries())
    document.body.append(createSheet(dressing, sheet, index + 1, sheets.length));
}

/** Separate from making them, since a band's images must have loaded before its height is known. */
export function placeBands(sheets: Sheet[]): void {
  const elements = [...document.querySelectorAll("galley-sheet")];
  const tops = sheets.flatMap(({ margins, height, footerTop }, index) => {
    const [header, footer] = (elements[index]?.children ?? []) as Iterable<HTMLElement>;
    if (!header || !footer) return [];
    const foot = extentOf(footer);
    return [
      { band: header, top: margins.top - extentOf(header).top },
      { band: footer, top: Math.min(footerTop ?? Infinity, height - margins.bottom - foot.height) - foot.top },
    ];
  });
  for (const { band, top } of tops) band.style.top = `${top}px`;
}
