// The defaults for page breaks that CSS alone cannot express. Each sets an attribute that the prelude styles.
import { documentSize } from "./dom.ts";

const LOOK = ["color", "background-color", "font", "padding", "border-bottom", "border-top", "text-align"];

function looksOf(row: HTMLTableRowElement): string {
  const styles = [row, ...row.cells].map((element) => getComputedStyle(element));
  return styles.flatMap((style) => LOOK.map((property) => style.getPropertyValue(property))).join();
}

/** Only a `thead` repeats, so a first row of header cells gets one, unless that would change how it looks. */
function promoteHeadRow(table: HTMLTableElement): void {
  const [row] = table.rows;
  if (table.tHead || !row || row.cells.length < 2 || table.rows.length < 3) return;
  if ([...row.cells].some((cell) => cell.localName !== "th" || cell.rowSpan !== 1)) return;
  const before = looksOf(row);
  // The stand-in keeps the other rows' stripes where they were.
  const standIn = document.createElement("tr");
  standIn.style.setProperty("display", "none", "important");
  row.replaceWith(standIn);
  table.createTHead().append(row);
  if (looksOf(row) === before) return;
  standIn.replaceWith(row);
  table.deleteTHead();
}

/** A foot with figures is a total, which is wrong on any page but the last. A wrapper table's foot is meant to repeat. */
function hasTotals({ tFoot, rows, lastElementChild }: HTMLTableElement): boolean {
  return tFoot !== null && tFoot === lastElementChild && rows.length > 4 && /\d/.test(tFoot.textContent);
}

function keepSpannedRows(table: HTMLTableElement): void {
  for (const cell of table.querySelectorAll<HTMLTableCellElement>(":scope > * > tr > [rowspan]")) {
    const fits = cell.offsetHeight < 0.8 * innerHeight;
    let row = cell.parentElement as Element | null;
    for (let left = cell.rowSpan - 1; left > 0 && row?.nextElementSibling && fits; left--) {
      row.toggleAttribute("data-galley-with-next", true);
      row = row.nextElementSibling;
    }
  }
}

/** A row that lays out a page's sections, rather than holding one record. */
export function isLayoutRow(row: HTMLTableRowElement): boolean {
  return row.cells.length < 2 || row.querySelector("table, h1, h2, h3") !== null;
}

/** Moving so tall a block whole to a new page would only leave a gap. */
function isTall(block: HTMLElement): boolean {
  const share = block.offsetHeight / innerHeight;
  return share > 0.9 || (share > 0.33 && block instanceof HTMLTableRowElement && isLayoutRow(block));
}

export function keepTogether(): void {
  // The viewport has the size of a page's content area.
  const isLong = documentSize().height > innerHeight;
  const tables = isLong ? [...document.querySelectorAll("table")] : [];
  const blocks = isLong ? [...document.querySelectorAll<HTMLElement>("tr, figure")] : [];
  const tall = new Set(blocks.filter(isTall));
  // A block of totals or an address is better moved than split.
  const short = new Set(tables.filter((table) => table.offsetHeight < 0.2 * innerHeight));
  for (const table of tables) keepSpannedRows(table);
  for (const block of blocks) block.toggleAttribute("data-galley-tall", tall.has(block));
  for (const table of tables) {
    table.toggleAttribute("data-galley-short", short.has(table));
    if (!short.has(table)) promoteHeadRow(table);
    table.tFoot?.toggleAttribute("data-galley-totals", hasTotals(table));
  }
}
