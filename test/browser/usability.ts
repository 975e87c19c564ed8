import axe from "axe-core";
import { expect } from "vitest";
import type { MountedView } from "./host/mounted-view.ts";

export async function expectAccessible(view: MountedView): Promise<void> {
  await view.frame.locator("head").evaluate((head, textContent) => {
    if (!("axe" in window)) head.append(Object.assign(document.createElement("script"), { textContent }));
  }, axe.source);
  const violations = await view.frame.locator("body").evaluate(async (body) => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run(body.ownerDocument);
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(" ")}`);
  });
  expect(violations).toEqual([]);
}

/** Every control is a full touch target that nothing covers or cuts off, and nothing scrolls inline. */
export async function expectUsable(view: MountedView): Promise<void> {
  await view.flush();
  const problems = await view.frame.locator("main").evaluate((main) => {
    const controls = [...main.querySelectorAll("a, button, input, select, textarea")].filter((control) =>
      control.checkVisibility({ visibilityProperty: true }),
    );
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
      ...main.querySelectorAll('[data-mode="inline"] :is(.panel, .pages, .data-body)'),
    ].filter(
      (element) => element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1,
    );
    return [...unusable, ...scrolling].map((element) => element.outerHTML.slice(0, 160));
  });
  expect(problems).toEqual([]);
}
