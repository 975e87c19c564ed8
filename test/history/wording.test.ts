import { expect, test } from "vitest";
import { readable } from "../../view/history/wording.ts";

test.each([
  ["data.lines.0.unit_price: 1 → 3", "Lines 1, unit price: 1 → 3"],
  ['data.notes: "true" → "a4"', 'Notes: "true" → "a4"'],
  ["paper: a4 → letter", "Paper: A4 → Letter"],
  ["toc: not set → true", "Table of contents: not set → on"],
  ["footer_html changed", "Footer changed"],
  ['highlighted "fee: due" on page 2', 'Highlighted "fee: due" on page 2'],
])("%s reads as %s", (phrase, shown) => {
  expect(readable(phrase)).toBe(shown);
});
