// The defaults for page breaks that CSS alone cannot express. Each sets an attribute that the prelude styles.
import { findBoldTitles } from "./bold-titles.ts";
import { documentSize } from "./dom.ts";

/** The most of a page's height that each may have and still be kept whole. */
export const PAGE_SHARE = { block: 0.9, spannedCell: 0.8, layoutRow: 0.33, table: 0.2 };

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
  if (!tFoot || tFoot !== lastElementChild || rows.length <= 4) return false;
  return /\d/.test(tFoot.textContent) && [...rows].some(({ cells }) => cells.length > 1);
}

/** The rows that a cell joins to the next one. */
function spannedRows(table: HTMLTableElement): Element[] {
  const rows: Element[] = [];
  for (const cell of table.querySelectorAll<HTMLTableCellElement>(":scope > * > tr > [rowspan]")) {
    if (cell.offsetHeight > PAGE_SHARE.spannedCell * innerHeight) continue;
    let row = cell.parentElement as Element | null;
    for (let left = cell.rowSpan - 1; left > 0 && row?.nextElementSibling; left--) {
      rows.push(row);
      row = row.nextElementSibling;
    }
  }
  return rows;
}

/** A row that lays out a page's sections, rather than holding one record. */
export function isLayoutRow(row: Element): boolean {
  return row.children.length < 2 || row.querySelector("table, h1, h2, h3") !== null;
}

/** Moving so tall a block whole to a new page would only leave a gap. */
function isTall(block: HTMLElement): boolean {
  const share = block.offsetHeight / innerHeight;
  if (share > PAGE_SHARE.block) return true;
  return share > PAGE_SHARE.layoutRow && block instanceof HTMLTableRowElement && isLayoutRow(block);
}

export function keepTogether(): void {
  // The viewport has the size of a page's content area.
  const isLong = documentSize().height > innerHeight;
  const tables = isLong ? [...document.querySelectorAll("table")] : [];
  const blocks = isLong ? [...document.querySelectorAll<HTMLElement>("tr, figure")] : [];
  const tall = new Set(blocks.filter(isTall));
  // A block of totals or an address is better moved than split.
  const short = new Set(tables.filter((table) => table.offsetHeight < PAGE_SHARE.table * innerHeight));
  const spanned = tables.flatMap(spannedRows);
  const titles = isLong ? findBoldTitles() : [];
  // Each change would cost the next measurement a layout, so all the measuring came first.
  for (const row of spanned) row.toggleAttribute("data-galley-with-next", true);
  for (const title of titles) title.toggleAttribute("data-galley-title", true);
  for (const block of blocks) block.toggleAttribute("data-galley-tall", tall.has(block));
  for (const table of tables) {
    table.toggleAttribute("data-galley-short", short.has(table));
    if (!short.has(table)) promoteHeadRow(table);
    table.tFoot?.toggleAttribute("data-galley-totals", hasTotals(table));
  }
}
