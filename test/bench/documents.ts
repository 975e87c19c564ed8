/** The rows that make so many pages. */
export const ROWS_FOR = { 1: 15, 14: 410, 200: 6180 };

let serial = 0;

/** A plain table invoice, different each time so that no cache of results can count. */
export function invoice(rowCount: number) {
  serial++;
  const rows = Array.from({ length: rowCount }, (_, row) => {
    const price = ((serial * 37 + row * 101) % 9000) / 10;
    return `<tr><td>Consulting, order ${serial}-${row + 1}</td><td class=n>${(row % 9) + 1}</td><td class=n>${price.toFixed(2)}</td></tr>`;
  });
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>Invoice ${serial}</title>
    <style>body{font:11pt/1.4 sans-serif;margin:0}table{width:100%;border-collapse:collapse}
    td,th{padding:4px 8px;border-bottom:1px solid #ccc;text-align:left}th{background:#123;color:#fff}.n{text-align:right}</style>
    <h1>Invoice ${serial}</h1><p>Example Buyer Ltd<br>2 Sample Street<br>Exampleton</p>
    <table><thead><tr><th>Item</th><th class=n>Quantity</th><th class=n>Price</th></tr></thead><tbody>${rows.join("")}</tbody></table>
    <p class=n><b>Payable within 30 days</b></p></html>`;
}
