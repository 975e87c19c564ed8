import { rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { download, startGalley, temporaryFolder } from "../support/galley.ts";
import { invoiceCall } from "../support/invoices.ts";
import { pdfText } from "../support/pdf.ts";
import { sharedGalley } from "../support/shared-galley.ts";

describe("one server", () => {
  const galley = sharedGalley();
  const draft = async (data = {}) =>
    (await galley.ok("render_pdf", invoiceCall({ number: "auto", ...data }))).document_id;
  const finalize = (document_id: string, base_revision = 1) =>
    galley.ok("finalize_document", { document_id, base_revision });

  test("previews, drafts, refusals and repeats use up no number", async () => {
    await galley.ok("preview_template", invoiceCall({ number: "auto" }));
    await galley.ok("delete_document", { document_id: await draft() });
    const document_id = await draft();
    await galley.ok("rerender_pdf", { document_id, data: { "lines.0.quantity": 3 } });
    expect(await galley.refused("finalize_document", { document_id, base_revision: 1 })).toMatch(
      /not the latest.*person.*lines.0.quantity/,
    );

    const final = await finalize(document_id, 2);
    expect(final).toMatchObject({
      number: "INV-2027-0001",
      revision: 3,
      totals: { due: "157.30" },
      finalized_at: expect.any(String),
    });
    expect(pdfText(await download(final.url))).toContain("INV-2027-0001");
    expect(await finalize(document_id, 2)).toMatchObject({ number: "INV-2027-0001", revision: 3 });
    expect((await finalize(await draft({ number: undefined }))).number).toBe("INV-2027-0002");
    expect((await finalize(await draft({ issue_date: "2028-01-05" }))).number).toBe("INV-2028-0001");
  });

  test("a final document cannot be changed or deleted, and can still be shown", async () => {
    const document_id = await draft();
    await finalize(document_id);
    for (const [tool, change] of [
      ["render_pdf", { data: { buyer: { name: "Other" } } }],
      ["render_pdf", { format_preset: "a5" }],
      ["rerender_pdf", { format: { scale: 0.5 } }],
      ["rerender_pdf", { reset: true }],
      ["delete_document", {}],
    ] as const) {
      expect(await galley.refused(tool, { document_id, ...change })).toMatch(/final.*from_document_id.*\[locked\]/);
    }
    expect((await galley.ok("render_pdf", { document_id })).revision).toBe(2);
  });

  test("a number given by hand is final once, keeps the reviewed bytes, and is passed over by the counter", async () => {
    const data = { issue_date: "2030-01-01", number: "INV-2030-0001" };
    const reviewed = await galley.print(invoiceCall(data));
    expect((await download((await finalize(reviewed.id)).url)).equals(reviewed.pdf)).toBe(true);
    const twin = await draft({ ...data, number: "inv-2030-0001 " });
    expect(await galley.refused("finalize_document", { document_id: twin, base_revision: 1 })).toContain(
      `already final, in ${reviewed.id}`,
    );
    expect((await finalize(await draft({ issue_date: "2030-01-02" }))).number).toBe("INV-2030-0002");
  });

  test("a document of one's own is numbered whatever its issue_date holds", async () => {
    const data = { number: "auto", issue_date: { toString: 1 } };
    const { document_id } = await galley.ok("render_pdf", { html: "<p>{{number}}</p>", data });
    expect((await finalize(document_id)).number).toMatch(/^DOC-\d{4}-0001$/);
  });

  test("a series can be continued in another pattern", async () => {
    await galley.ok("update_settings", { numbering: { pattern: "R{000}", next: 418 } });
    expect((await finalize(await draft())).number).toBe("R418");
    expect(await galley.refused("update_settings", { numbering: { pattern: "R-{year}" } })).toContain("one counter");
  });
});

test("two processes finalizing at once leave no gap and repeat no number", async () => {
  const dataDir = temporaryFolder();
  const servers = await Promise.all([startGalley({ dataDir }), startGalley({ dataDir })]);
  const drafts = await Promise.all(
    Array.from({ length: 12 }, (_, index) => servers[index % 2].ok("render_pdf", invoiceCall())),
  );
  // Each draft is finalized through both processes, in opposite orders.
  const [one, other] = await Promise.all(
    servers.map((server, index) =>
      Promise.all(
        (index ? drafts.toReversed() : drafts).map(({ document_id }) =>
          server.ok("finalize_document", { document_id, base_revision: 1 }),
        ),
      ),
    ),
  );
  expect(one.map(({ number }) => number)).toEqual(other.toReversed().map(({ number }) => number));
  expect(one.map(({ number }) => Number(number.slice(-4))).sort((a, b) => a - b)).toEqual(
    drafts.map((_, index) => index + 1),
  );
  for (const { url, number } of one) expect(pdfText(await download(url))).toContain(number);
  await Promise.all(servers.map((server) => server.close()));
  rmSync(dataDir, { recursive: true });
});
