import { expect, test } from "vitest";
import { GERMAN } from "../e-invoice/support.ts";
import { hybrid, invoiceXml, longXml, PRINTED } from "../received/invoices.ts";
import { download } from "../support/galley.ts";
import { qpdf } from "../support/judges.ts";
import { button, eventually, press, shownPage, useHost } from "./fixture.ts";
import { expectAccessible, expectUsable } from "./usability.ts";

const fixture = useHost();

const FULLSCREEN = { tab: { viewport: { width: 1100, height: 760 } }, context: { displayMode: "fullscreen" } } as const;
const panelOf = (view) => view.frame.getByRole("region", { name: "E-invoice", exact: true });

test("in fullscreen it is beside the page, shows markup as text, and points to the amount due", async () => {
  const xml = invoiceXml({ seller: "&lt;img src=x&gt;&lt;b&gt;Bold" });
  const { view } = await fixture.display(await hybrid(xml, { pages: [["Page 1"], PRINTED] }), {}, FULLSCREEN);
  for (const text of ["<img src=x><b>Bold", "Bücher", "€1,594.52", "The sums add up"]) {
    await panelOf(view).getByText(text).waitFor();
  }
  await press(view.frame, "Show on page");
  const page = await shownPage(view.frame, 2, 1);
  const [mark, printed] = await Promise.all(
    [page.locator(".invoice-mark"), page.getByText("1.534,55")].map((part) => part.boundingBox()),
  );
  expect(Math.abs(mark.y - printed.y)).toBeLessThan(6);
  expect(mark.x).toBeGreaterThan(printed.x);
  expect(mark.x + mark.width).toBeLessThan(printed.x + printed.width);
  await press(view.frame, "Details");
  await panelOf(view).waitFor({ state: "detached" });
});

test.each([
  { theme: "light", width: 1100, displayMode: "fullscreen" },
  { theme: "dark", width: 1100, displayMode: "fullscreen" },
  { theme: "dark", width: 320, displayMode: "fullscreen" },
  { theme: "light", width: 320, displayMode: "inline" },
  { theme: "dark", width: 320, displayMode: "inline" },
  { theme: "light", width: 720, displayMode: "inline" },
] as const)("problems are prominent and accessible: $theme, $displayMode, $width", async ({ width, ...context }) => {
  const pdf = await hybrid(invoiceXml({ totals: { gross: "1694.52" } }));
  const { view } = await fixture.display(pdf, {}, { tab: { viewport: { width, height: 760 } }, context });
  await view.frame.getByText("2 problems").waitFor();
  await expectUsable(view);
  if (width < 900) await press(view.frame, "Details");
  await panelOf(view).getByText("stated as 1694.52, but net + tax comes to 1594.52").waitFor();
  await expectUsable(view);
  await expectAccessible(view);
});

test("inline, the parts lead to the last of many lines", async () => {
  const { view } = await fixture.display(await hybrid(longXml(300), { pages: [["357.00"]] }));
  await press(view.frame, "Details");
  const next = button(view.frame, "Next part");
  await eventually(() =>
    next.evaluate((element: HTMLElement) => {
      element.click();
      return element.ariaDisabled;
    }),
  ).toBe("true");
  expect(await view.frame.locator(".invoice-lines li").count()).toBe(300);
  const [last, panel] = await Promise.all(
    [view.frame.getByText("Item 300"), panelOf(view)].map((it) => it.boundingBox()),
  );
  expect(last.x - panel.x).toBeGreaterThan(0);
  expect(last.x - panel.x).toBeLessThan(30);
});

test("a locked invoice shows once the person has given the password", async () => {
  const locked = qpdf(await hybrid(invoiceXml()), ["--encrypt", "secret", "owner", "256", "--", "-"]);
  const { view } = await fixture.display(locked, {}, FULLSCREEN);
  await view.frame.getByLabel("Password").fill("secret");
  await press(view.frame, "Open");
  await panelOf(view).getByText("Müller & Söhne GmbH").waitFor();
});

test.each(["inline", "fullscreen"] as const)(
  "a rendered e-invoice names its standards and gives its XML, %s",
  async (displayMode) => {
    const { view, id } = await fixture.open(
      { template_id: "invoice", e_invoice: "xrechnung", data: GERMAN, filename: "March.pdf" },
      { tab: { viewport: { width: 320, height: 760 } }, context: { displayMode } },
    );
    await view.frame.getByText("XRechnung 3.0 · PDF/A-3b").waitFor();
    expect(await button(view.frame, "Details").count()).toBe(0);
    await expectUsable(view);
    await expectAccessible(view);
    await press(view.frame, "Download XML");
    const bytes = await download((await fixture.stored(id)).xml_url);
    await eventually(() => view.downloads).toEqual([{ uri: "file:///March.xml", bytes }]);
    const { url } = await fixture.galley.ok("link_pdf", { document_id: id, file: "xml" });
    expect(await download(url)).toEqual(bytes);
  },
);
