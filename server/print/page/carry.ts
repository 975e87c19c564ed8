// Subtotals that are carried over page breaks. Each row states its running total in `data-carry`, and two pattern
// rows, `data-carry-out` and `data-carry-in`, say how the foot and the head of a break look.
import { markElement } from "./anchors.ts";
import { create } from "./dom.ts";

interface Patterns {
  out: HTMLElement | null;
  in: HTMLElement | null;
}

const ADDED = "data-galley-carry";
const BREAK_BEFORE = "data-galley-carry-break";
const FLAT = "visibility: hidden; height: 0; line-height: 0; padding-block: 0; border-block: 0; break-before: avoid";

const patternsByTable = new WeakMap<Element, Patterns>();

function carryingTables(): [HTMLTableElement, Patterns, HTMLElement[]][] {
  return [...document.querySelectorAll("table")].flatMap((table) => {
    const patterns = patternsByTable.get(table);
    const rows = patterns ? [...table.rows].filter((row) => row.hasAttribute("data-carry")) : [];
    return patterns && rows.length > 1 ? [[table, patterns, rows]] : [];
  });
}

function filled(pattern: HTMLElement | null, total = ""): HTMLElement[] {
  if (!pattern) return [];
  const row = pattern.cloneNode(true) as HTMLElement;
  row.toggleAttribute(ADDED, true);
  row.hidden = false;
  for (const slot of row.querySelectorAll(".carry")) slot.textContent = total;
  return [row];
}

/** Takes the pattern rows out of the document. True if there were any. */
export function takeCarryPatterns(): boolean {
  const rows = [...document.querySelectorAll<HTMLElement>("tr[data-carry-out], tr[data-carry-in]")];
  for (const row of rows) {
    const table = row.closest("table");
    if (!table) continue;
    const patterns = patternsByTable.get(table) ?? { out: null, in: null };
    patternsByTable.set(table, { ...patterns, [row.hasAttribute("data-carry-out") ? "out" : "in"]: row });
    row.remove();
  }
  return rows.length > 0;
}

export function clearCarries(): void {
  for (const added of document.querySelectorAll(`[${ADDED}]`)) added.remove();
  for (const row of document.querySelectorAll<HTMLElement>(`[${BREAK_BEFORE}]`)) {
    row.removeAttribute(BREAK_BEFORE);
    row.style.removeProperty("break-before");
  }
}

/** An empty row, as high as the pattern is with the longest total. A flat copy keeps the columns as they will be. */
function roomFor(pattern: HTMLElement | null, rows: HTMLElement[]): HTMLElement {
  const longest = rows.map((row) => row.dataset.carry ?? "").reduce((a, b) => (b.length > a.length ? b : a));
  const [sample] = filled(pattern, longest);
  if (sample) rows.at(-1)?.after(sample);
  const room = create("tr", "background: none");
  room.append(create("td", `padding: 0; border: 0; height: ${sample ? sample.offsetHeight + 2 : 0}px`));
  room.setAttribute(ADDED, "room");
  // In print, a row with `visibility: collapse` still takes room, and a page may break before it.
  for (const part of sample ? [sample, ...sample.querySelectorAll<HTMLElement>("*")] : []) part.style.cssText += FLAT;
  return room;
}

/** Keeps room for the two rows on every page, and gives the anchors of the rows whose pages are then needed. */
export function reserveCarries(): string[] {
  return carryingTables().flatMap(([table, patterns, rows]) => {
    const foot = create("tfoot", "display: table-footer-group; break-inside: avoid");
    foot.setAttribute(ADDED, "room");
    foot.append(roomFor(patterns.out, rows));
    table.createTHead().append(roomFor(patterns.in, rows));
    // Of several feet, the first is the one that repeats.
    table.tHead?.after(foot);
    return rows.map(markElement);
  });
}

/** Turns the room into real rows, and makes each page break where it did. */
export function placeCarries(pages: Record<string, number | undefined>): void {
  for (const room of document.querySelectorAll(`[${ADDED}="room"]`)) room.remove();
  for (const [, patterns, rows] of carryingTables()) {
    for (const [index, row] of rows.entries()) {
      const before = rows[index - 1];
      if (!before || (pages[markElement(row)] ?? 0) <= (pages[markElement(before)] ?? Infinity)) continue;
      const brought = filled(patterns.in, before.dataset.carry);
      before.after(...filled(patterns.out, before.dataset.carry), ...brought);
      const opener = brought[0] ?? row;
      opener.toggleAttribute(BREAK_BEFORE, true);
      opener.style.setProperty("break-before", "page");
    }
  }
}
