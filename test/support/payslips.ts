// A PDF that repeats each page's name in every place where a file can keep it, and a way to edit it.
import { PDFDocument, PDFName, PDFString } from "@cantoo/pdf-lib";
import { afterAll, beforeAll } from "vitest";
import { applyToPdf } from "../../server/edit/apply.ts";
import type { EditRequest } from "../../server/edit/edit.ts";
import { startServices } from "./in-process.ts";
import { popplerText, qpdf, qpdfCheck } from "./judges.ts";

export const NAMES = ["Alpha", "Bravo", "Charlie", "Delta"];

export async function payslips(names = NAMES, prepare = (_document) => {}) {
  const document = await PDFDocument.create({ updateMetadata: false });
  const { context, catalog } = document;
  const add = (object) => context.register(context.obj(object));
  const str = PDFString.of;
  const each = () => names.map(() => context.nextRef());
  const [pages, items, beads, elements] = [each(), each(), each(), each()];
  const [branch, outline, thread, tags] = [1, 2, 3, 4].map(() => context.nextRef());
  const Font = { F1: add({ Type: "Font", Subtype: "Type1", BaseFont: "Helvetica" }) };
  const shared = context.nextRef();
  const form = (content) =>
    context.register(context.stream(content, { Subtype: "Form", BBox: [0, 0, 300, 400], Resources: shared }));
  const XObject = Object.fromEntries(
    names.map((name, index) => [`X${index}`, form(`BT /F1 9 Tf 20 300 Td (Pay of ${name}) Tj ET`)]),
  );
  context.assign(shared, context.obj({ Font, XObject }));
  const fields = names.map((name, index) => {
    const next = (index + 1) % names.length;
    const widget = { Type: "Annot", Subtype: "Widget", Rect: [20, 200, 200, 220], P: pages[index], F: 4 };
    const field = add({
      ...widget,
      FT: "Tx",
      T: str(`iban${index}`),
      V: str(`Account of ${name}`),
      AP: { N: form("") },
    });
    const note = add({
      Type: "Annot",
      Subtype: "Text",
      Rect: [250, 20, 270, 40],
      Contents: str(`Note (on) \\\\ ${name}`),
    });
    const link = add({
      Type: "Annot",
      Subtype: "Link",
      Rect: [20, 20, 60, 40],
      Border: [0, 0, 0],
      Dest: str(`to${next}`),
    });
    const text = `/P <</MCID 0>> BDC BT /F1 14 Tf 20 350 Td (Payslip ${name}) Tj ET EMC /X${index} Do`;
    const objects = [
      [
        pages,
        {
          Type: "Page",
          Parent: branch,
          Contents: context.register(context.flateStream(text)),
          Annots: [field, note, link],
          B: [beads[index]],
          StructParents: index,
        },
      ],
      [
        items,
        {
          Title: str(name),
          Parent: outline,
          Prev: items[index - 1],
          Next: items[index + 1],
          A: { S: "GoTo", D: str(`to${index}`) },
        },
      ],
      [beads, { T: thread, N: beads[next], V: beads.at(index - 1), P: pages[index], R: [0, 0, 9, 9] }],
      [
        elements,
        { S: "P", P: tags, Pg: pages[index], ActualText: str(`Tag of ${name}`), K: [0, { Type: "OBJR", Obj: note }] },
      ],
    ] as const;
    for (const [refs, object] of objects) context.assign(refs[index], context.obj(object));
    return field;
  });
  const Parent = catalog.get(PDFName.of("Pages"));
  context.assign(
    branch,
    context.obj({
      Type: "Pages",
      Parent,
      Kids: pages,
      Count: names.length,
      MediaBox: [0, 0, 300, 400],
      Resources: shared,
    }),
  );
  context.assign(Parent, context.obj({ Type: "Pages", Kids: [branch], Count: names.length }));
  context.assign(outline, context.obj({ First: items[0], Last: items.at(-1), Count: names.length }));
  context.assign(thread, context.obj({ F: beads[0] }));
  const Nums = elements.flatMap((element, index) => [index, [element]]);
  context.assign(tags, context.obj({ Type: "StructTreeRoot", K: elements, ParentTree: { Nums } }));
  const entries = context.obj({
    Outlines: outline,
    Threads: [thread],
    StructTreeRoot: tags,
    MarkInfo: { Marked: true },
    Names: { Dests: { Names: pages.flatMap((page, index) => [str(`to${index}`), [page, "Fit"]]) } },
    PageLabels: { Nums: [0, { S: "r" }, ...(names.length > 2 ? [2, { S: "D", P: str("A-") }] : [])] },
    AcroForm: { Fields: fields, DR: shared, DA: str("/F1 10 Tf 0 g") },
  });
  for (const [key, value] of entries.entries()) catalog.set(key, value);
  prepare(document);
  return document.save({ useObjectStreams: false, addDefaultPage: false, updateFieldAppearances: false });
}

export function withXmp(properties: string) {
  return ({ context, catalog }) => {
    const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${properties}</rdf:RDF></x:xmpmeta>`;
    catalog.set(PDFName.of("Metadata"), context.register(context.stream(xmp, { Type: "Metadata", Subtype: "XML" })));
  };
}

/** All that the file holds, used or not, decrypted and unpacked. */
export function everythingIn(pdf: Uint8Array, password?: string) {
  const unpacked = qpdf(
    pdf,
    ["--qdf", "--decrypt", "--preserve-unreferenced", "--object-streams=disable", "-"],
    password,
  );
  return Buffer.concat([pdf, unpacked]).toString("latin1");
}

export function namesOn(pdf: Uint8Array, password?: string) {
  return [...popplerText(pdf, password).matchAll(/Payslip\s+(\w+)/g)].map(([, name]) => name);
}

/** Edits through the real workers and browser. Every result must pass `qpdf --check`. */
export function useEditing() {
  let running: Awaited<ReturnType<typeof startServices>>;
  beforeAll(async () => {
    running = await startServices(undefined as never);
  });
  afterAll(() => running.close());
  return async (pdf: Uint8Array, operations, options: Partial<EditRequest> = {}) => {
    const edits = operations.map((operation, index) => ({
      id: `e${index}`,
      revision: 2,
      author: "agent",
      at: "2026-01-01T00:00:00Z",
      operation,
    }));
    const defaults = { password: undefined, files: {}, isReplay: false, needsAnchors: false, breaksSignature: false };
    const request = { ...defaults, pdf: new Uint8Array(pdf), edits, ...options };
    const result = await applyToPdf(running.services, request, new AbortController().signal);
    qpdfCheck(result.pdf, result.password);
    return result;
  };
}
