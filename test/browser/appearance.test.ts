import axe from "axe-core";
import { expect, test } from "vitest";
import { barPages, CLIPPED, NEARLY_EMPTY, OVERLAP } from "./documents.ts";
import { button, choose, drawnPage, eventually, marginSlider, press, useHost, withFindings } from "./fixture.ts";
import type { MountedView } from "./host/mounted-view.ts";

const fixture = useHost();

async function expectAccessible(view: MountedView) {
  const violations = await view.frame.locator("body").evaluate(async (body) => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(body.ownerDocument);
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`);
  });
  expect(violations).toEqual([]);
}

/** Every control is a full touch target that nothing covers or cuts off, and nothing scrolls inline. */
async function expectUsable(view: MountedView) {
  await view.flush();
  const problems = await view.frame.locator("main").evaluate((main) => {
    const controls = [...main.querySelectorAll("button, input")].filter((control) => control.checkVisibility());
    const unusable = controls.filter((control) => {
      const { left, top, right, bottom, width, height } = control.getBoundingClientRect();
      const isReached = (x: number, y: number) => control.contains(document.elementFromPoint(x, y));
      const [x, y] = [left + width / 2, top + height / 2];
      const isWhole =
        isReached(x, top + 2) && isReached(x, bottom - 2) && isReached(left + 2, y) && isReached(right - 2, y);
      return width < 43.5 || height < 43.5 || !isWhole;
    });
    const scrolling = [
      document.documentElement,
      ...main.querySelectorAll('[data-mode="inline"] :is(.panel, .pages)'),
    ].filter(
      (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1,
    );
    return [...unusable, ...scrolling].map((element) => element.outerHTML.slice(0, 160));
  });
  expect(problems).toEqual([]);
}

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
  await view.frame.locator("head").evaluate((head, textContent) => {
    head.append(Object.assign(document.createElement("script"), { textContent }));
  }, axe.source);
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
