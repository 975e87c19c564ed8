// PDFs written byte by byte, for what no library will write: rare filters, missing fonts and chosen layouts.
import { deflateSync } from "node:zlib";

export interface RawPage {
  content: string;
  /** More entries for the page, and for its resources. */
  entries?: string;
  resources?: string;
  /** Drawn by `/Im Do`. It is stored straight after its page, as a scanner would. */
  image?: { entries: string; bytes: Uint8Array };
  /** Stored where the image would be. */
  object?: string;
}

const FONTS = [
  "/Sans << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  "/Symbol << /Type /Font /Subtype /Type1 /BaseFont /Symbol >>",
  "/Dingbats << /Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats >>",
].join(" ");

/** Japanese that is not embedded, as `/Ja`. Its strings are UTF-16. */
export function japanese(direction: "H" | "V" = "H") {
  return `/Font << /Ja << /Type /Font /Subtype /Type0 /BaseFont /HeiseiKakuGo-W5 /Encoding /UniJIS-UCS2-${direction}
    /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiKakuGo-W5
    /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>
    /FontDescriptor << /Type /FontDescriptor /FontName /HeiseiKakuGo-W5 /Flags 4 /FontBBox [0 -200 1000 900]
    /ItalicAngle 0 /Ascent 880 /Descent -120 /CapHeight 700 /StemV 80 >> >>] >> >>`;
}

export function utf16(text: string) {
  return `<${Buffer.from(text, "utf16le").swap16().toString("hex")}>`;
}

function stream(entries: string, bytes: Uint8Array) {
  return [`<< ${entries} /Length ${bytes.length} >>\nstream\n`, bytes, "\nendstream"];
}

/** Pages of 300 by 400 points in a flat tree. Page n is object 3n, and its image is 3n + 2. */
export function rawPdf(pages: RawPage[], catalog = "") {
  const kids = pages.map((_, index) => `${3 * index + 3} 0 R`).join(" ");
  const objects = [
    [`<< /Type /Catalog /Pages 2 0 R ${catalog} >>`],
    [`<< /Type /Pages /MediaBox [0 0 300 400] /Count ${pages.length} /Kids [${kids}] >>`],
    ...pages.flatMap(({ content, entries = "", image, object = "null", resources = `/Font << ${FONTS} >>` }, index) => {
      const images = image && !resources.includes("/XObject") ? `/XObject << /Im ${3 * index + 5} 0 R >>` : "";
      return [
        [
          `<< /Type /Page /Parent 2 0 R /Contents ${3 * index + 4} 0 R /Resources << ${resources} ${images} >> ${entries} >>`,
        ],
        stream("/Filter /FlateDecode", deflateSync(content)),
        image ? stream(`/Subtype /Image ${image.entries}`, image.bytes) : [object],
      ];
    }),
  ];
  const parts: Uint8Array[] = [];
  let length = 0;
  const write = (...pieces: (string | Uint8Array)[]) => {
    for (const piece of pieces) {
      const bytes = typeof piece === "string" ? Buffer.from(piece, "latin1") : piece;
      parts.push(bytes);
      length += bytes.length;
    }
  };
  write("%PDF-1.7\n");
  const rows = objects.map((pieces, index) => {
    const row = `${`${length}`.padStart(10, "0")} 00000 n \n`;
    write(`${index + 1} 0 obj\n`, ...pieces, "\nendobj\n");
    return row;
  });
  const size = rows.length + 1;
  write(
    `xref\n0 ${size}\n0000000000 65535 f \n${rows.join("")}trailer\n<< /Size ${size} /Root 1 0 R >>\nstartxref\n${length}\n%%EOF\n`,
  );
  return Buffer.concat(parts);
}

export function lettered(text: string): RawPage {
  return { content: `BT /Sans 30 Tf 40 320 Td (${text}) Tj ET` };
}

export const FILL_PAGE = "q 300 0 0 400 0 0 cm /Im Do Q";

export function grey(width: number, height: number, bytes: Uint8Array, entries = "") {
  return { entries: `/Width ${width} /Height ${height} /ColorSpace /DeviceGray /BitsPerComponent 8 ${entries}`, bytes };
}

function hex(text: string) {
  return Buffer.from(text.replaceAll(" ", ""), "hex");
}

/** 16 by 16, black on the left: one row as runs of 0 white and 8 black, and 15 that repeat it. */
const FAX_BITS = `001${"00110101"}${"000101"}1${"111".repeat(15)}`.padEnd(64, "0");
const FAX = hex(BigInt(`0b${FAX_BITS}`).toString(16));
const BILEVEL = "/Width 16 /Height 16 /ColorSpace /DeviceGray /BitsPerComponent 1";

export const CCITT = { entries: `${BILEVEL} /Filter /CCITTFaxDecode /DecodeParms << /K -1 /Columns 16 >>`, bytes: FAX };

/** A page segment, then a generic region that holds the same fax coding. */
export const JBIG2 = {
  entries: `${BILEVEL} /Filter /JBIG2Decode`,
  bytes: Buffer.concat([
    hex("00000000 30 00 01 00000013 00000010 00000010 00000000 00000000 00 0000"),
    hex("00000001 26 00 01 0000001a 00000010 00000010 00000000 00000000 00 01"),
    FAX,
  ]),
};

/** A JPEG 2000 codestream whose packets are empty, which decodes to mid grey. */
export function jpeg2000(side: number, levels = 4) {
  const n = side.toString(16).padStart(8, "0");
  const size = `ff51 0029 0000 ${n} ${n} 00000000 00000000 ${n} ${n} 00000000 00000000 0001 070101`;
  const byte = (value: number) => value.toString(16).padStart(2, "0");
  const coding = `ff52 000c 00 00 0001 00 ${byte(levels)} 04 04 00 01 ff5c 00${byte(3 * levels + 4)} 40 ${"40".repeat(3 * levels + 1)}`;
  const tile = `ff90 000a 0000 000000${byte(15 + levels)} 00 01 ff93 ${"00".repeat(levels + 1)}`;
  return grey(side, side, hex(`ff4f ${size} ${coding} ${tile} ffd9`), "/Filter /JPXDecode");
}
