import { readFileSync } from "node:fs";
import type { Finding } from "../../shared/findings.ts";

export const INVOICE = readFileSync(new URL("invoice.html", import.meta.url), "utf8");

/** Each page starts with a red bar from margin to margin, so a screenshot shows where the margins are. */
export function barPages(count: number, word = "Sheet"): string {
  const page = (number: number): string =>
    `<section><div></div><h1>${word} ${number}</h1><p>Words on page ${number} of ${count}.</p></section>`;
  return `<title>Bars</title>
    <style>
      body { margin: 0; font-family: sans-serif }
      div { height: 20mm; background: #f00 }
      section + section { break-before: page }
    </style>
    ${Array.from({ length: count }, (_, index) => page(index + 1)).join("")}`;
}

export const OVERLAP: Finding = {
  kind: "overlap",
  severity: "error",
  page: 2,
  box: { x: 100, y: 400, width: 200, height: 50 },
  message: 'The footer covers "Total due".',
  fix: "Leave more room at the bottom.",
  adjustment: { label: "Widen the bottom margin", format: { margins: { bottom: "35mm" } } },
};

export const CLIPPED: Finding = {
  kind: "clipped",
  severity: "warning",
  page: 3,
  box: { x: 40, y: 120, width: 300, height: 40 },
  message: '"Sample Roasters Ltd, 12 Market Street" is cut off by 4 mm at the right.',
  fix: "Let the box grow.",
};

export const NEARLY_EMPTY: Finding = {
  kind: "stranded",
  severity: "info",
  page: 3,
  box: { x: 0, y: 0, width: 595, height: 842 },
  message: 'The last page holds only "Thank you".',
  fix: "Set fit_pages.",
  adjustment: { label: "Fit to 2 pages", format: { fit_pages: 2 } },
};
