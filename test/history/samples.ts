import { PDFDocument, StandardFonts } from "@cantoo/pdf-lib";
import type { Galley } from "../support/galley.ts";

const WORDS =
  "the buyer seller pays delivers goods within days notice of and any order price terms shall may written".split(" ");

function sentence(seed: number, length: number) {
  let state = Math.imul(seed, 2654435761);
  return Array.from({ length }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return WORDS[(state >>> 8) % WORDS.length];
  }).join(" ");
}

export function prose(count: number, seed = 1) {
  return Array.from({ length: count }, (_, index) => `<p>${sentence(seed * 10_000 + index, 60)}.</p>`).join("");
}

/** Pages that each differ from the others: by a heading and a line, or else by a bar. */
export async function sheets(count: number, { hasText = true, fee = 0 } = {}) {
  const pdf = await PDFDocument.create();
  const font = await pdf.embedFont(StandardFonts.Helvetica);
  for (let number = 1; number <= count; number++) {
    const page = pdf.addPage([595, 842]);
    if (!hasText) page.drawRectangle({ x: 60, y: 700, width: 40 * number, height: 40 });
    else
      page.drawText(`Sheet ${number}\n${sentence(number, 6)} ${fee + 7 * number} ${sentence(-number, 6)}`, {
        x: 60,
        y: 760,
        size: 12,
        font,
      });
  }
  return pdf.save();
}

export async function opened(galley: Galley, pdf: Uint8Array): Promise<string> {
  const part = { offset: 0, total_bytes: pdf.length, bytes: Buffer.from(pdf).toString("base64") };
  const { upload_id } = await galley.ok("upload_pdf_part", part);
  return (await galley.ok("open_choice", { upload_id, filename: "sheets.pdf" })).document_id;
}
