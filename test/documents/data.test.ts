import { expect, test } from "vitest";
import { textOf } from "../support/galley.ts";
import { invoiceCall } from "../support/invoices.ts";
import { sharedGalley } from "../support/shared-galley.ts";

const galley = sharedGalley();

/** An invoice in which the person has changed the first quantity from 2 to 5. */
async function corrected() {
  const { document_id } = await galley.ok("render_pdf", invoiceCall());
  const summary = await galley.ok("rerender_pdf", { document_id, base_revision: 1, data: { "lines.0.quantity": "5" } });
  return { document_id, summary };
}

const dataOf = async (document_id: string) =>
  (await galley.ok("get_document", { document_id, include_data: true })).data;

test("Handlebars runs only with data, which stays text", async () => {
  const html = "<p>Dear {{name}}</p>";
  expect((await galley.print({ html })).text).toBe("Dear {{name}}");
  const { text, id } = await galley.print({ html, footer_html: "For {{name}}", data: { name: "<b>A</b>" } });
  expect(text).toBe("Dear <b>A</b> For <b>A</b>");
  expect(
    (await galley.print({ document_id: id, edits: [{ find: "Dear", replace: "Hello" }], data: { name: "B" } })).text,
  ).toBe("Hello B For B");
});

test("the person's change gives new totals, and the agent is told the path and value", async () => {
  const { document_id, summary } = await corrected();
  expect(summary).toMatchObject({
    totals: { net: "190.00", due: "229.90" },
    adjustments: ['data.lines.0.quantity: 2 → "5"'],
  });
  const told = textOf(await galley.call("get_document", { document_id }));
  expect(told).toMatch(/due 229\.90[\s\S]*2\. The person.*data.lines.0.quantity/);
});

test("the agent's old copy of the data does not undo the person's change, however often it is sent", async () => {
  const { document_id } = await corrected();
  for (const name of ["Second Ltd", "Third Ltd"]) {
    const summary = await galley.ok("render_pdf", { document_id, data: invoiceCall({ buyer: { name } }).data });
    expect(summary).toMatchObject({
      totals: { due: "229.90" },
      notes: [expect.stringContaining("the person's were kept")],
    });
    expect((await dataOf(document_id)).buyer.name).toBe(name);
  }
});

test("the agent can replace the person's value, and is told that it did", async () => {
  const { document_id } = await corrected();
  const summary = await galley.ok("render_pdf", { document_id, data_changes: { "lines.0.quantity": 2 } });
  expect(summary).toMatchObject({
    totals: { due: "121.00" },
    adjustments: [],
    notes: [expect.stringContaining("replaced the person's choice")],
  });
});

test("a change that would displace the other side's is refused, in both directions", async () => {
  const { document_id } = await corrected();
  const [, ink] = invoiceCall().data.lines;
  expect(await galley.refused("render_pdf", { document_id, data: { lines: [ink] } })).toMatch(
    /^The person has changed .*lines.0.quantity.*base_revision 2/,
  );
  expect(
    await galley.refused("render_pdf", { document_id, base_revision: 1, data_changes: { "lines.0.quantity": 9 } }),
  ).toContain("[conflict]");

  await galley.ok("render_pdf", { document_id, base_revision: 2, data: { lines: [ink] } });
  expect(
    await galley.refused("rerender_pdf", { document_id, base_revision: 2, data: { "lines.0.unit_price": "1" } }),
  ).toMatch(/Pens.*was removed/);
  expect((await dataOf(document_id)).lines).toEqual([ink]);
});

test("undo and reset take back the person's data, and leave the agent's", async () => {
  const { document_id } = await corrected();
  await galley.ok("rerender_pdf", {
    document_id,
    data: { "lines.2": { description: "Tape", quantity: 1, unit_price: 10, tax_rate: 21 } },
  });
  await galley.ok("render_pdf", { document_id, data: { buyer: { name: "Second Ltd" } } });
  expect((await galley.ok("rerender_pdf", { document_id, undo: 3 })).totals.due).toBe("229.90");
  expect(await galley.ok("rerender_pdf", { document_id, reset: true })).toMatchObject({
    totals: { due: "121.00" },
    adjustments: [],
  });
  expect((await dataOf(document_id)).buyer.name).toBe("Second Ltd");
});

test("sums that the agent stated are checked once, and block no correction", async () => {
  const lines = invoiceCall().data.lines.map((line) => ({ ...line, amount: line.quantity * Number(line.unit_price) }));
  expect(await galley.refused("render_pdf", invoiceCall({ totals: { due: "120.00" } }))).toMatch(/totals.due.*121\.00/);
  const { document_id } = await galley.ok("render_pdf", invoiceCall({ lines, totals: { due: "121.00" } }));
  expect((await galley.ok("rerender_pdf", { document_id, data: { "lines.0.quantity": 5 } })).totals.due).toBe("229.90");
  expect(JSON.stringify(await galley.ok("read_data", { document_id }))).not.toMatch(
    /Worked out for you|Totals to check/,
  );
});

test("data that is refused changes nothing", async () => {
  const { document_id } = await corrected();
  expect(await galley.refused("rerender_pdf", { document_id, data: { "lines.0.quantity": "many" } })).toContain(
    "lines.0.quantity",
  );
  const deep = JSON.parse(`${'{"a":'.repeat(50)}1${"}".repeat(50)}`);
  expect(await galley.refused("render_pdf", { document_id, data: deep })).toMatch(/^data: .*nested/);
  expect((await galley.ok("get_document", { document_id })).revision).toBe(2);
});

test("a format saved to a template reaches new documents only, under the call's own", async () => {
  const { id: template_id } = await galley.ok("create_template", { name: "Note", html: "<p>{{text}}</p>" });
  const render = (input = {}) => galley.ok("render_pdf", { template_id, data: { text: "x" }, ...input });
  const [earlier, { document_id }] = [await render(), await render()];
  await galley.ok("rerender_pdf", { document_id, format: { preset: "a5", margins: { top: "9mm" } } });
  await galley.ok("save_format", { document_id });

  expect((await render()).format).toMatchObject({ preset: "a5", margins: { top: "9mm" } });
  expect((await render({ format_preset: "letter" })).format).toMatchObject({
    preset: "letter",
    margins: { top: "9mm" },
  });
  expect((await galley.ok("render_pdf", { document_id: earlier.document_id, data: { text: "y" } })).format.preset).toBe(
    "a4",
  );
});

const TAPE = { description: "Tape", quantity: 1, unit_price: 10, tax_rate: 21 };

test("the agent's indexes count the list as it was before the call", async () => {
  const { document_id } = await galley.ok("render_pdf", invoiceCall({ lines: [...invoiceCall().data.lines, TAPE] }));
  const data_changes = { "lines.0": null, "lines[1]": null, "lines.2.quantity": 4 };
  await galley.ok("render_pdf", { document_id, data_changes });
  expect((await dataOf(document_id)).lines).toEqual([{ ...TAPE, quantity: 4 }]);
});

test.each([
  [{ "lines.0": null }, { "lines.0.quantity": 9 }],
  [{ "lines.2": TAPE }, { "lines.2": { ...TAPE, description: "Glue" } }],
])("after the person's %j, the agent's %j means another line and needs a revision", async (data, data_changes) => {
  const { document_id } = await galley.ok("render_pdf", invoiceCall());
  await galley.ok("rerender_pdf", { document_id, data });
  expect(await galley.refused("render_pdf", { document_id, data_changes })).toMatch(/^The person .*base_revision 2/);
  await galley.ok("render_pdf", { document_id, data_changes, base_revision: 2 });
});

test.each([{ "lines.0": null }, { "lines.2": TAPE }])("the agent is told when its list undoes %j", async (data) => {
  const { document_id } = await galley.ok("render_pdf", invoiceCall());
  await galley.ok("rerender_pdf", { document_id, data });
  const { notes } = await galley.ok("render_pdf", { document_id, data_changes: { lines: invoiceCall().data.lines } });
  expect(notes).toEqual([expect.stringContaining("replaced the person's choice")]);
});

test.each([
  [{ "lines.0": null }, "lines.0.quantity", ["Ink"], [2, 7]],
  [{ "lines.2": TAPE }, "lines.2.quantity", ["Pens", "Ink", "Tape"], [2, 1]],
])("the person's %j stays theirs after the agent edits %s", async (data, path, descriptions, afterReset) => {
  const { document_id } = await galley.ok("render_pdf", invoiceCall());
  await galley.ok("rerender_pdf", { document_id, data });
  const edited = await galley.ok("render_pdf", { document_id, base_revision: 2, data_changes: { [path]: 7 } });
  expect(edited.adjustments).toHaveLength(1);
  await galley.call("render_pdf", { document_id, data: invoiceCall().data });
  expect((await dataOf(document_id)).lines.map((line) => line.description)).toEqual(descriptions);
  await galley.ok("rerender_pdf", { document_id, reset: true });
  expect((await dataOf(document_id)).lines.map((line) => line.quantity)).toEqual(afterReset);
});
