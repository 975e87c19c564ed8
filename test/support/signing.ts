// Signs a PDF with a certificate made on the spot.
import { generateKeyPairSync, sign } from "node:crypto";
import { PDFHexString, PDFName, PDFString } from "@cantoo/pdf-lib";
import { payslips } from "./payslips.ts";

const ROOM = 4000;
const { privateKey, publicKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });

function der(tag: number, ...parts: (Buffer | string)[]) {
  const body = Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(part, "hex") : part)));
  const { length } = body;
  const size = length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts) => der(0x30, ...parts);
const algorithm = (oid: string) => sequence(der(6, oid), "0500");

function cmsFor(data: Buffer) {
  const [one, sha256, rsaWithSha256] = [der(2, "01"), algorithm("608648016503040201"), algorithm("2a864886f70d01010b")];
  const name = sequence(der(0x31, sequence(der(6, "550403"), der(0x0c, Buffer.from("Test Signer")))));
  const validity = sequence(...["200101000000Z", "491231000000Z"].map((time) => der(0x17, Buffer.from(time))));
  const body = sequence(one, rsaWithSha256, name, validity, name, publicKey.export({ type: "spki", format: "der" }));
  const certificate = sequence(body, rsaWithSha256, der(3, "00", sign("sha256", body, privateKey)));
  const signer = sequence(
    one,
    sequence(name, one),
    sha256,
    algorithm("2a864886f70d010101"),
    der(4, sign("sha256", data, privateKey)),
  );
  const signed = sequence(
    one,
    der(0x31, sha256),
    sequence(der(6, "2a864886f70d010701")),
    der(0xa0, certificate),
    der(0x31, signer),
  );
  return sequence(der(6, "2a864886f70d010702"), der(0xa0, signed));
}

/** `rewrite` may pack or encrypt the file before it is signed. */
export async function signedPayslips({ level = 0, locks = "", rewrite = (pdf: Uint8Array) => pdf } = {}) {
  const unsigned = await payslips(undefined, ({ context, catalog }) => {
    const Reference = [
      ...(level ? [{ TransformMethod: "DocMDP", TransformParams: { P: level } }] : []),
      ...(locks
        ? [{ TransformMethod: "FieldMDP", TransformParams: { Action: "Include", Fields: [PDFString.of(locks)] } }]
        : []),
    ];
    const [ByteRange, Contents] = [[0, 1111111111, 1111111111, 1111111111], PDFHexString.of("0".repeat(ROOM))];
    const V = context.register(
      context.obj({
        Type: "Sig",
        Filter: "Adobe.PPKLite",
        SubFilter: "adbe.pkcs7.detached",
        ByteRange,
        Contents,
        Reference,
      }),
    );
    const N = context.register(
      context.stream("% Digitally signed\n0 0 50 20 re f", { Subtype: "Form", BBox: [0, 0, 50, 20] }),
    );
    const field = context.register(
      context.obj({
        Type: "Annot",
        Subtype: "Widget",
        FT: "Sig",
        T: PDFString.of("signature"),
        Rect: [20, 100, 70, 120],
        F: 4,
        V,
        AP: { N },
      }),
    );
    const lookup = (holder, ...keys) =>
      keys.reduce((value, key) => value.lookup(key === 0 ? 0 : PDFName.of(key)), holder);
    lookup(catalog, "AcroForm", "Fields").push(field);
    lookup(catalog, "Pages", "Kids", 0, "Kids", 0, "Annots").push(field);
    if (level) catalog.set(PDFName.of("Perms"), context.obj({ DocMDP: V }));
  });
  const pdf = Buffer.from(rewrite(unsigned));
  const start = pdf.indexOf(`<${"0".repeat(ROOM)}>`);
  const end = start + ROOM + 2;
  pdf.write(`${start} ${end} ${pdf.length - end}`.padEnd(32), pdf.indexOf("1111111111"));
  pdf.write(cmsFor(Buffer.concat([pdf.subarray(0, start), pdf.subarray(end)])).toString("hex"), start + 1);
  return pdf;
}
