import { test } from "vitest";
import { agentEdits, markUp, pick, sheets } from "./editing.ts";
import { choose, useHost } from "./fixture.ts";
import { expectAccessible, expectUsable } from "./usability.ts";

const fixture = useHost();

test.each([
  { theme: "light", width: 1000, height: 5000, displayMode: "fullscreen" },
  { theme: "dark", width: 320, height: 5000, displayMode: "fullscreen" },
  { theme: "light", width: 320, height: 5000, displayMode: "inline" },
  { theme: "dark", width: 700, height: 400, displayMode: "inline" },
] as const)(
  "Mark up is accessible and usable: $theme, $displayMode, $width",
  async ({ width, height, ...context }) => {
    const { id, view, page } = await markUp(fixture, await sheets(9), {
      tab: { viewport: { width, height: 640 } },
      context: { ...context, availableDisplayModes: [context.displayMode], containerDimensions: { maxHeight: height } },
    });
    const check = async () => {
      await expectUsable(view);
      await expectAccessible(view);
    };
    const back = context.displayMode === "inline" && width < 600 ? "All tools" : "Select";
    for (const tool of ["Highlight", "Draw", "Stamp", "Signature"]) {
      await pick(view, tool);
      await check();
      await pick(view, tool === "Signature" ? "Cancel" : back);
    }
    await pick(view, "Highlight");
    await view.frame.getByLabel("Words on this page").fill("no such words");
    await pick(view, "Mark");
    await view.frame
      .getByRole("alert")
      .getByText(/^Not saved. "no such words" is not on page 1.$/)
      .waitFor();
    await check();
    await pick(view, "Discard");
    await pick(view, back);
    await agentEdits(fixture, id, {
      type: "stamp",
      text: "Approved",
      page: 1,
      box: { x: 60, y: 20, width: 280, height: 140 },
    });
    await page.getByRole("button", { name: "Stamp" }).click();
    await check();
    await pick(view, back);
    await choose(view.frame, "Pages");
    await view.frame.getByRole("checkbox", { name: "Page 2" }).check();
    await check();
    await choose(view.frame, "File");
    await check();
    for (const form of ["Properties", "Set a password", "Flatten"]) {
      await pick(view, form);
      await check();
      await pick(view, "Cancel");
    }
  },
  90_000,
);
