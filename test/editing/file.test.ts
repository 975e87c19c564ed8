import { describe, expect, test } from "vitest";
import { poppler, qpdf, qpdfJson } from "../support/judges.ts";
import { everythingIn, NAMES, namesOn, payslips, useEditing, withXmp } from "../support/payslips.ts";

const edit = useEditing();
const TITLE = { type: "metadata", title: "New" };
const ROTATE = { type: "rotate_pages", degrees: 180 };
const plain = Buffer.from(await payslips());
const rewritten = (...args: string[]) => qpdf(plain, ["--allow-weak-crypto", ...args, "-"]);
const encrypted = (user: string, ...args: string[]) => rewritten("--encrypt", user, "boss", ...args, "--");
const replaced = (pattern, text) => Buffer.from(plain.toString("latin1").replace(pattern, text), "latin1");

function expectIntact(pdf, password?) {
  const { outlines, acroform, pagelabels } = qpdfJson(pdf, password);
  expect(namesOn(pdf, password)).toEqual(NAMES);
  expect(outlines.map(({ title }) => title)).toEqual(NAMES);
  expect(acroform.fields.map(({ value }) => value)).toEqual(NAMES.map((name) => `u:Account of ${name}`));
  expect(pagelabels).toHaveLength(2);
  expect(everythingIn(pdf, password)).toContain("(Note \\(on\\) \\\\ Alpha)");
}

/** Adds objects and a cross-reference section. An object that is not listed is stale. */
function updated(pdf: Buffer, listed: Record<number, string>, stale = "", trailer = "") {
  const text = pdf.toString("latin1");
  let [body, table] = ["\n", ""];
  for (const [number, object] of Object.entries(listed)) {
    table += `${number} 1\n${`${pdf.length + body.length}`.padStart(10, "0")} 00000 n \n`;
    body += `${number} 0 obj\n${object}\nendobj\n`;
  }
  body += stale;
  const [previous, root] = [/startxref\s+(\d+)/g, /\/Root (\d+)/g].map(
    (pattern) => [...text.matchAll(pattern)].at(-1)[1],
  );
  const end = `xref\n${table}trailer\n<</Size 901/Root ${root} 0 R/Prev ${previous}${trailer}>>\nstartxref\n${pdf.length + body.length}\n%%EOF\n`;
  return Buffer.from(text + body + end, "latin1");
}

describe("reading", () => {
  test.each([
    ["linearized", () => rewritten("--linearize")],
    ["linearized with object streams", () => rewritten("--linearize", "--object-streams=generate")],
    ["with indirect stream lengths", () => rewritten("--qdf")],
    ["after a mail header", () => Buffer.concat([Buffer.from("Content-Type: application/pdf\r\n\r\n"), plain])],
    ["with shifted offsets", () => replaced("1 0 obj", "% a comment\n1 0 obj")],
    ["with a wrong start of its cross-references", () => replaced(/startxref\s+\d+/, "startxref\n17")],
    ["with a wrong stream length", () => replaced(/\/Length \d\d/, "/Length 11")],
    ["whose pages have no type", () => replaced(/\/Type \/Page\n/g, "           \n")],
  ])("a file %s", async (_, make) => expectIntact((await edit(make(), [TITLE])).pdf));

  test("the latest update counts, and earlier or stale objects are gone", async () => {
    const first = updated(plain, { 900: "<</Author(Former)>>" }, "", "/Info 900 0 R");
    const second = updated(
      first,
      { 900: "<</Author(Present)>>" },
      "900 0 obj\n<</Author(Stale)>>\nendobj\n",
      "/Info 900 0 R",
    );
    const { pdf } = await edit(second, [ROTATE]);
    expect(poppler(pdf, "pdfinfo").toString()).toMatch(/Author: +Present/);
    expect(everythingIn(pdf)).not.toMatch(/Former|Stale/);
  });

  test("a hybrid file's hidden objects are found", async () => {
    const packed = "900 0 <</Author(Hidden)>>";
    const container = `<</Type/ObjStm/N 1/First 6/Length ${packed.length}>>\nstream\n${packed}\nendstream`;
    const references = "<</Type/XRef/Size 901/W[1 2 1]/Index[900 1]/Length 4>>\nstream\n\x02\x03\x83\x00\nendstream";
    const hybrid = updated(plain, { 898: references, 899: container }, "", `/Info 900 0 R/XRefStm ${plain.length + 1}`);
    expect(poppler((await edit(hybrid, [ROTATE])).pdf, "pdfinfo").toString()).toMatch(/Author: +Hidden/);
  });

  test("a file that cannot be mended is refused", async () => {
    await expect(edit(plain.subarray(0, 200), [TITLE])).rejects.toThrow(/damaged/);
  });

  test("a removed annotation is gone, though a tag led to it", async () => {
    const objects = Object.entries<{ value? }>(qpdfJson(plain).qpdf[1]);
    const [key] = objects.find(([, { value }]) => value?.["/Subtype"] === "/Text");
    const { pdf } = await edit(plain, [{ type: "remove_annotation", id: `obj${/\d+/.exec(key)}` }]);
    expect(everythingIn(pdf)).not.toContain("\\\\ Alpha");
    expect(everythingIn(pdf)).toContain("\\\\ Bravo");
  });
});

describe("encryption", () => {
  test.each([
    ["RC4-40", "open", ["40"]],
    ["RC4-128", "Grüße €", ["128", "--use-aes=n"]],
    ["AES-128", "open", ["128", "--use-aes=y"]],
    ["AES-128 with clear metadata", "open", ["128", "--use-aes=y", "--cleartext-metadata"]],
    ["AES-256, revision 5", "open", ["256", "--force-R5"]],
    ["AES-256", "пароль密码", ["256", "--print=none"]],
  ])("%s keeps both passwords and its permissions", async (_, password, args) => {
    const source = await payslips(undefined, withXmp("<!-- kept -->"));
    for (const streams of ["disable", "generate"]) {
      const before = qpdf(source, [
        "--allow-weak-crypto",
        `--object-streams=${streams}`,
        "--encrypt",
        password,
        "boss",
        ...args,
        "--",
        "-",
      ]);
      const { pdf } = await edit(before, [TITLE], { password });
      expectIntact(qpdf(pdf, ["--decrypt", "-"], "boss"));
      expect(qpdfJson(pdf, password).encrypt).toEqual(qpdfJson(before, password).encrypt);
      expect(Buffer.from(pdf).toString()).not.toContain("Alpha");
      expect(everythingIn(pdf, password)).toContain("<!-- kept -->");
      const byOwner = await edit(before, [TITLE], { password: "boss" });
      expectIntact(qpdf(byOwner.pdf, ["--decrypt", "-"], password));
    }
  });

  test("a missing or wrong password is refused without being repeated", async () => {
    for (const password of [undefined, "guess"]) {
      const message = expect.not.stringContaining("guess");
      await expect(edit(encrypted("open", "256"), [TITLE], { password })).rejects.toMatchObject({
        code: "password",
        message,
      });
    }
  });

  test("restrictions hold until the owner password is given, and stay in the file", async () => {
    const restricted = encrypted("", "256", "--modify=form");
    for (const operation of [TITLE, { type: "decrypt" }, { type: "encrypt", password: "mine" }]) {
      await expect(edit(restricted, [operation])).rejects.toMatchObject({ code: "forbidden" });
    }
    for (const { pdf } of [await edit(restricted, [ROTATE]), await edit(restricted, [TITLE], { password: "boss" })]) {
      expect(qpdfJson(pdf).encrypt).toEqual(qpdfJson(restricted).encrypt);
    }
  });

  test("encrypt uses AES-256 for strings too, and decrypt takes it off", async () => {
    const password = "sésame ouvre-toi";
    const locked = await edit(plain, [{ type: "encrypt", password }]);
    expect(qpdfJson(locked.pdf, password).encrypt.parameters).toMatchObject({
      R: 6,
      stringmethod: "AESv3",
      streammethod: "AESv3",
    });
    expect(Buffer.from(locked.pdf).toString()).not.toContain("Alpha");
    expect(JSON.stringify([locked.notes, locked.edits[0].description])).not.toContain("sésame");
    expect(() => namesOn(locked.pdf)).toThrow();
    expectIntact(locked.pdf, password);
    const { pdf } = await edit(locked.pdf, [{ type: "decrypt" }], { password });
    expect(qpdfJson(pdf).encrypt.encrypted).toBe(false);
    expectIntact(pdf);
    await expect(edit(pdf, [{ type: "decrypt" }])).rejects.toThrow("not encrypted");
  });

  test("a new password replaces the old one, and keeps the owner's restrictions", async () => {
    const before = encrypted("open", "128", "--use-aes=y", "--print=none");
    const { pdf } = await edit(before, [{ type: "encrypt", password: "new" }], { password: "boss" });
    expect(qpdfJson(pdf, "new").encrypt).toMatchObject({
      ownerpasswordmatched: false,
      capabilities: { printlow: false },
    });
    expect(qpdfJson(pdf, "boss").encrypt.ownerpasswordmatched).toBe(true);
    expect(() => qpdfJson(pdf, "open")).toThrow();
  });

  test("a password that the file does not need does not encrypt it", async () => {
    expect(qpdfJson((await edit(plain, [TITLE], { password: "idle" })).pdf).encrypt.encrypted).toBe(false);
  });
});

describe("standards", () => {
  const claims = withXmp(`
    <rdf:Description xmlns:pdfaid="http://www.aiim.org/pdfa/ns/id/" pdfaid:part="3" pdfaid:conformance="B"/>
    <rdf:Description xmlns:ua="http://www.aiim.org/pdfua/ns/id/"><ua:part>1</ua:part></rdf:Description>
    <rdf:Description xmlns:fx="urn:factur-x:pdfa:CrossIndustryDocument:invoice:1p0#"><fx:Version>1.0</fx:Version></rdf:Description>`);

  test.each([
    [ROTATE, ["pdfaid:part", "ua:part", "fx:Version"]],
    [{ type: "delete_pages", pages: 2 }, ["pdfaid:part"]],
    [{ type: "encrypt", password: "p" }, ["ua:part"]],
    [{ type: "watermark", text: "COPY" }, ["pdfaid:part", "ua:part", "fx:Version"]],
  ])("a copy with %j keeps the claims %j", async (operation, kept) => {
    const { pdf, notes, password } = await edit(await payslips(undefined, claims), [operation], { isCopy: true });
    const xmp = poppler(pdf, "pdfinfo", ["-meta"], password).toString();
    expect(["pdfaid:part", "ua:part", "fx:Version"].filter((claim) => xmp.includes(claim))).toEqual(kept);
    expect(notes.filter((note) => note.includes("no longer claims"))).toHaveLength(3 - kept.length);
  });
});
