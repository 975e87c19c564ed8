import { expect, test } from "vitest";
import { barPages, CLIPPED, NEARLY_EMPTY, OVERLAP } from "./documents.ts";
import { button, choose, drawnPage, eventually, marginSlider, press, useHost, withFindings } from "./fixture.ts";
import { enter, field, group, invoice, manyLines } from "./invoices.ts";
import { expectAccessible, expectUsable } from "./usability.ts";

const fixture = useHost();

test.each([
  { theme: "light", width: 760, height: 500, displayMode: "inline" },
  { theme: "dark", width: 320, height: 500, displayMode: "inline" },
  { theme: "dark", width: 700, height: 400, displayMode: "inline" },
  { theme: "light", width: 320, height: 640, displayMode: "fullscreen" },
] as const)("accessible and usable: $theme, $displayMode, $width × $height", async ({ width, height, ...context }) => {
  const { view } = await fixture.open(
    { html: barPages(3), filename: "A long name for a quarterly report of Example Ltd.pdf" },
    {
      tab: { viewport: { width, height: 640 } },
      context: { ...context, containerDimensions: { maxHeight: height === 400 ? 400 : 5000 } },
      prepare: withFindings(() => [OVERLAP, CLIPPED, NEARLY_EMPTY]),
    },
  );
  await drawnPage(view.frame, 1, 1);
  const check = async () => {
    await expectUsable(view);
    await expectAccessible(view);
    expect((await view.frame.owner().boundingBox())?.height).toBe(height);
  };
  await check();
  await press(view.frame, "3 findings");
  await check();
  await press(view.frame, "Adjust");
  await check();
  if (width === 320) {
    await press(view.frame, "More");
    await view.frame.getByRole("slider", { name: "Scale" }).waitFor();
    await check();
  }
});

test("it takes the host's theme, colours, font and safe area, and follows changes", async () => {
  const variables = { "--color-background-primary": "rgb(250, 240, 230)", "--font-sans": "monospace" };
  const { view } = await fixture.open({ html: barPages(1) }, { context: { theme: "light" } });
  const style = (selector: string, property: string) =>
    view.frame
      .locator(selector)
      .evaluate((element, name) => getComputedStyle(element).getPropertyValue(name), property);
  expect(await style("body", "background-color")).toBe("rgb(255, 255, 255)");
  await view.send("sendHostContextChange", { theme: "dark" });
  await eventually(() => style("body", "background-color")).toBe("rgb(38, 38, 36)");
  await view.send("sendHostContextChange", {
    styles: { variables: variables as never },
    safeAreaInsets: { top: 1, right: 2, bottom: 30, left: 4 },
  });
  await eventually(() => style("main", "padding")).toBe("1px 2px 30px 4px");
  expect(await style("body", "background-color")).toBe("rgb(250, 240, 230)");
  expect(await style("h1", "font-family")).toBe("monospace");
});

test("the keyboard reaches the controls and leaves them, and changes are announced", async () => {
  const { chat, view } = await fixture.open({ html: barPages(2) });
  const isFocused = (element: Element) => element === document.activeElement;
  await button(view.frame, "Adjust").press("Enter");
  for (let tabs = 0; tabs < 3; tabs++) await chat.page.keyboard.press("Tab");
  expect(await marginSlider(view.frame).evaluate(isFocused)).toBe(true);
  await choose(view.frame, "Letter");
  await eventually(() => view.frame.getByRole("status").textContent()).toBe("Saved as revision 2, 2 pages.");
  await chat.page.keyboard.press("Escape");
  await marginSlider(view.frame).waitFor({ state: "detached" });
  expect(await button(view.frame, "Adjust").evaluate(isFocused)).toBe(true);
});

test.each([
  { theme: "light", width: 760, height: 500 },
  { theme: "dark", width: 320, height: 500 },
  { theme: "dark", width: 700, height: 400 },
] as const)(
  "with no fullscreen, the form comes in pages: $theme, $width × $height",
  async ({ width, height, theme }) => {
    const { view } = await fixture.open(invoice({ lines: manyLines(300) }), {
      tab: { viewport: { width, height: 640 } },
      context: { theme, availableDisplayModes: ["inline"], containerDimensions: { maxHeight: height } },
    });
    const { frame } = view;
    const check = async () => {
      await expectUsable(view);
      await expectAccessible(view);
      expect(await frame.getByRole("combobox").count()).toBe(0);
      expect((await frame.owner().boundingBox())?.height).toBe(height);
    };
    await press(frame, "Edit data");
    await frame.getByRole("link", { name: "Lines" }).waitFor();
    await check();
    await frame.getByRole("link", { name: "Lines" }).press("Enter");
    await frame.getByRole("searchbox").fill("300");
    await enter(field(frame, "Quantity"), "many");
    await frame.getByRole("alert").waitFor();
    await check();
    await press(frame, "Discard");
    await press(frame, "More fields");
    while (await button(frame, "Later fields").isEnabled()) {
      await expectUsable(view);
      await press(frame, "Later fields");
    }
    await check();
    await press(frame, "Adjust");
    await choose(frame, "Letter");
    await button(frame, "Save to template").waitFor();
    await check();
    await press(frame, "Adjust");
    await press(frame, "Finalize");
    await check();
  },
);

test("the form asks for fullscreen, where it is accessible too", async () => {
  const { view } = await fixture.open(invoice());
  await press(view.frame, "Edit data");
  await button(view.frame, "Exit fullscreen").waitFor();
  await group(view.frame, "Line 1").getByRole("button", { name: "More fields" }).click();
  await group(view.frame, "Line 1").getByRole("combobox").first().waitFor();
  await expectAccessible(view);
});
