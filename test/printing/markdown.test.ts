import { expect, test } from "vitest";
import { MM } from "../support/documents.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

test("tables keep their alignment and long code wraps inside the margins", async () => {
  const code = `const text = "${"wide ".repeat(60)}END";`;
  const markdown = `| Item | Sum |\n|:--|--:|\n| Pens | 1,000.00 |\n| Ink | 2.50 |\n\n\`\`\`js\n${code}\n\`\`\``;
  const [page] = (await galley.print({ markdown })).pages;
  expect(page.word("2.50").right).toBeCloseTo(page.word("1,000.00").right, 0);
  expect(page.text).toContain('END";');
  expect(Math.max(...page.words.map(({ right }) => right))).toBeLessThan(page.width - 15 * MM);
});

test("what only looks like a tag stays text, and no script runs", async () => {
  const markdown =
    "Use List<String> or Map<Object> for <your name>.<br>H<sub>2</sub>O\n\n<script>document.write('RAN')</script>";
  const { text } = await galley.print({ markdown });
  expect(text).toContain("Use List<String> or Map<Object> for <your name>.");
  expect(text).toContain("<script>document.write('RAN')</script>");
  expect(text).not.toContain("<sub>");
});

test("a file as editors save it prints like a clean one", async () => {
  const clean = "---\nclient: Example Ltd\n---\n# Title\n\nText[^1]\n\n[^1]: A footnote.\n";
  const [plain, saved] = await Promise.all(
    [clean, `\uFEFF${clean.replaceAll("\n", "\r\n")}`].map((markdown) => galley.print({ markdown })),
  );
  expect(plain.text).toMatch(/^client: Example Ltd Title Text ?1 1\. A footnote\.$/);
  expect(saved.text).toBe(plain.text);
  expect(saved.summary.filename).toBe("Title.pdf");
});
