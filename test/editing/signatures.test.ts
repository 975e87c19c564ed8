import { PDFName } from "@cantoo/pdf-lib";
import { expect, test } from "vitest";
import { poppler, qpdf, qpdfJson } from "../support/judges.ts";
import { everythingIn, namesOn, payslips, useEditing } from "../support/payslips.ts";
import { signedPayslips } from "../support/signing.ts";

const edit = useEditing();
const fill = (name: string) => ({ type: "fill", values: { [name]: "Changed" } });
const NOTE = { type: "note", page: 1, box: { x: 100, y: 100, width: 20, height: 20 }, text: "Checked" };
const ROTATE = { type: "rotate_pages", degrees: 90 };
const verdict = (pdf, password?) => poppler(pdf, "pdfsig", ["-nocert"], password).toString();

test.each([ROTATE, { type: "flatten" }, { type: "metadata", title: "New" }, { type: "encrypt", password: "p" }])(
  "$type is refused on a signed file, naming the signer and the way on",
  async (operation) => {
    const message = expect.stringMatching(/"Test Signer".*break_signature: true/);
    await expect(edit(await signedPayslips(), [operation])).rejects.toMatchObject({ code: "signed", message });
  },
);

test.each([ROTATE, { type: "flatten" }])(
  "a confirmed $type leaves no signature, nor its picture",
  async (operation) => {
    const { pdf, notes } = await edit(await signedPayslips({ level: 2 }), [operation], { breaksSignature: true });
    expect(everythingIn(pdf)).not.toMatch(/ByteRange|DocMDP|Digitally signed/);
    expect(notes.join()).toContain('"Test Signer" was removed');
  },
);

test.each([
  ["a table", [], undefined],
  ["object streams", ["--object-streams=generate"], undefined],
  ["encryption", ["--encrypt", "open", "owner", "256", "--"], "open"],
])("comments and filling keep the signature valid in a file with %s", async (_, args, password) => {
  const signed = await signedPayslips({ rewrite: (pdf) => qpdf(pdf, [...args, "-"]) });
  const first = await edit(signed, [NOTE], { password });
  const { pdf, notes } = await edit(first.pdf, [fill("iban1")], { password });
  expect(verdict(pdf, password)).toMatch(/Not total document signed[\s\S]*Signature is Valid/);
  expect(qpdfJson(pdf, password).acroform.fields.map(({ value }) => value)).toContain("u:Changed");
  expect(JSON.stringify(qpdfJson(pdf, password))).toContain("Checked");
  expect(notes.join()).toContain("changed after signing");
});

test.each([
  [1, fill("iban0"), false],
  [2, fill("iban0"), true],
  [2, NOTE, false],
  [3, NOTE, true],
])("certification at level %i and %j: allowed is %s", async (level, operation, isAllowed) => {
  const editing = edit(await signedPayslips({ level }), [operation]);
  if (isAllowed) expect(verdict((await editing).pdf)).toContain("Signature is Valid");
  else await expect(editing).rejects.toMatchObject({ code: "signed" });
});

test("a locked field is refused, and the others can be filled", async () => {
  const signed = await signedPayslips({ locks: "iban0" });
  await expect(edit(signed, [fill("iban0")])).rejects.toThrow('locks the field "iban0"');
  expect(verdict((await edit(signed, [fill("iban1")])).pdf)).toContain("Signature is Valid");
  expect(everythingIn((await edit(signed, [fill("iban0")], { breaksSignature: true })).pdf)).not.toContain("ByteRange");
});

test("appending a signed file needs the same confirmation", async () => {
  const [own, files, append] = [await payslips(["Echo"]), { f: await signedPayslips() }, { type: "append", file: "f" }];
  await expect(edit(own, [append], { files })).rejects.toMatchObject({ code: "signed" });
  const { pdf } = await edit(own, [append], { files, breaksSignature: true });
  expect(namesOn(pdf)).toHaveLength(5);
  expect(everythingIn(pdf)).not.toMatch(/ByteRange|Digitally signed/);
});

test("usage rights and an empty signature field need no confirmation", async () => {
  const form = await payslips(undefined, ({ context, catalog }) => {
    catalog.set(PDFName.of("Perms"), context.obj({ UR3: { ByteRange: [0, 1, 2, 3], Contents: Uint8Array.of(1) } }));
    catalog.getAcroForm().addField(context.register(context.obj({ FT: "Sig", T: Buffer.from("empty") })));
  });
  const { pdf, notes } = await edit(form, [ROTATE]);
  expect(notes.join()).toContain("usage rights");
  expect(everythingIn(pdf)).not.toContain("UR3");
});
