import type { Tag } from "./tree.ts";

/** Makes every row as wide as the widest, as the page shows it, and says of each head what it heads. */
export function makeRegular(rows: Tag[], emptyCell: () => Tag): void {
  /** For each column, the first row in which it is free. */
  const freeFrom: number[] = [];
  const taken = rows.map((row, index) => {
    const isFree = (column: number): boolean => (freeFrom[column] ?? 0) <= index;
    const isHeadRow = (row.kids as Tag[]).every(({ role }) => role === "TH");
    let column = 0;
    for (const { role, cell } of row.kids as Tag[]) {
      if (!cell) continue;
      if (role === "TH") cell.scope ??= isHeadRow || index === 0 ? "Column" : "Row";
      cell.rows = Math.min(cell.rows, rows.length - index);
      while (!isFree(column)) column++;
      const first = column;
      while (column < first + cell.columns && isFree(column)) freeFrom[column++] = index + cell.rows;
      cell.columns = column - first;
    }
    return freeFrom.filter((free) => free > index).length;
  });
  for (const [index, row] of rows.entries())
    row.kids.push(...Array.from({ length: freeFrom.length - (taken[index] ?? 0) }, emptyCell));
}
