import { expect, test } from "vitest";
import { download } from "../support/galley.ts";
import { NEARLY_EMPTY } from "./documents.ts";
import {
  button,
  choose,
  drawnPage,
  eventually,
  marginSlider,
  press,
  shownPage,
  useHost,
  withFindings,
} from "./fixture.ts";
import { enter, field, invoice } from "./invoices.ts";

const fixture = useHost();

test("finalizing asks first, waits for a pending change, and leaves a document that only downloads", async () => {
  const { view, id } = await fixture.open(invoice(), { prepare: withFindings(() => [{ ...NEARLY_EMPTY, page: 1 }]) });
  const { frame } = view;
  await press(frame, "Finalize");
  expect(await frame.getByRole("alertdialog").textContent()).toMatch(/€1,494\.09.*cannot be undone/);
  await press(frame, "Cancel");
  expect(view.callsTo("finalize_document")).toEqual([]);

  const pending = view.hold("rerender_pdf");
  await press(frame, "Adjust");
  await choose(frame, "Letter");
  await press(frame, "Finalize");
  await press(frame, "Confirm");
  await pending.release();
  const page = await drawnPage(frame, 1, 3);
  expect(view.callsTo("finalize_document")).toEqual([{ document_id: id, base_revision: 2, by: "person" }]);
  const { number = "none", url } = await fixture.stored(id);
  expect(number).not.toBe("auto");
  expect(await page.textContent()).toContain(number);
  expect(await frame.locator("header p").textContent()).toContain(number);
  await frame.getByText("Final", { exact: true }).waitFor();
  await eventually(() => view.contexts.at(-1)).toMatch(
    new RegExp(`finalized a PDF.*Number: "${number}".*due 1494.09`, "s"),
  );

  await press(frame, "1 finding");
  for (const name of ["Adjust", "Edit data", "Finalize", "Fit to"]) expect(await button(frame, name).count()).toBe(0);
  await press(frame, "Download");
  await eventually(() => view.downloads.length).toBe(1);
  expect(view.downloads[0]?.bytes).toEqual(await download(url));
});

test("an amount other than the one confirmed is confirmed again", async () => {
  const { view, id } = await fixture.open(invoice());
  const { frame } = view;
  const pending = view.hold("rerender_pdf");
  await press(frame, "Edit data");
  await field(frame, "Discount on all lines (%)").fill("0");
  await press(frame, "Finalize");
  await press(frame, "Confirm");
  await pending.release();
  await frame.getByRole("alert").getByText("confirm again").waitFor();
  expect(await frame.getByRole("alertdialog").textContent()).toContain("€1,660.10");
  expect((await fixture.stored(id)).finalized_at).toBeUndefined();
});

test("a change that was not saved stops finalizing", async () => {
  const { view } = await fixture.open(invoice());
  await press(view.frame, "Edit data");
  await enter(field(view.frame, "Discount on all lines (%)"), "ten");
  await press(view.frame, "Finalize");
  await button(view.frame, "Show the change").waitFor();
  expect(await button(view.frame, "Confirm").count()).toBe(0);
  await press(view.frame, "Show the change");
  expect(await view.frame.locator("input:focus").inputValue()).toBe("ten");
});

test("a revision that the agent has replaced is not finalized", async () => {
  const { view, id } = await fixture.open(invoice());
  view.intercept = async ({ name, args }, forward) => {
    const isFirst = name === "finalize_document" && args.base_revision === 1;
    if (isFirst) await fixture.render({ document_id: id, data: { discount_percent: 0 } });
    return forward();
  };
  await press(view.frame, "Finalize");
  await press(view.frame, "Confirm");
  await view.frame.getByRole("alert").getByText("confirm again").waitFor();
  await shownPage(view.frame, 1, 2);
  expect((await fixture.stored(id)).finalized_at).toBeUndefined();
  await press(view.frame, "Confirm");
  await shownPage(view.frame, 1, 3);
});

test("a change to a document that was finalized elsewhere loads the final one", async () => {
  const { view, id } = await fixture.open(invoice());
  view.intercept = async ({ name }, forward) => {
    if (name === "rerender_pdf") await fixture.galley.ok("finalize_document", { document_id: id, base_revision: 1 });
    return forward();
  };
  await press(view.frame, "Edit data");
  await enter(field(view.frame, "Currency"), "USD");
  await view.frame.locator(".notice").getByText("finalized elsewhere").waitFor();
  await shownPage(view.frame, 1, 2);
  expect(await view.frame.getByRole("textbox").count()).toBe(0);
});

test("the person's format is saved to the template, and the model is told", async () => {
  const { view, id } = await fixture.open(invoice());
  const { frame } = view;
  await press(frame, "Edit data");
  await enter(field(frame, "Currency"), "USD");
  await shownPage(frame, 1, 2);
  await press(frame, "Adjust");
  await marginSlider(frame).waitFor();
  expect(await button(frame, "Save to template").count()).toBe(0);
  await marginSlider(frame).fill("24");
  await press(frame, "Save to template");
  await frame.locator(".notice").getByText("New documents from “Invoice”").waitFor();
  expect(view.callsTo("save_format")).toEqual([{ document_id: id, revision: 3 }]);
  await eventually(() => view.contexts.at(-1)).toMatch(/saved this format to the template "Invoice".*margins 24mm/);
  expect((await fixture.stored((await fixture.render(invoice())).id)).format.margins.left).toBe("24mm");
});
