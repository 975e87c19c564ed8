import type { PDFDict, PDFRef } from "@cantoo/pdf-lib";
import type { Color } from "../colors.ts";
import type { Desk } from "../desk.ts";
import { Sheet } from "../sheet.ts";
import { drawOver } from "./draw-over.ts";

const [WIDTH, HEIGHT] = [600, 170];
const OPACITY = 0.25;
/** The share of the page's width and height that the turned box may take. */
const REACH = 0.94;

/** Lays the box along the page's rising diagonal, as the page is shown. */
function placingOn(sheet: Sheet): string {
  const slope = Math.atan2(sheet.height, sheet.width);
  const [along, up] = [Math.cos(slope), Math.sin(slope)];
  const scale =
    REACH * Math.min(sheet.width / (WIDTH * along + HEIGHT * up), sheet.height / (WIDTH * up + HEIGHT * along));
  const angle = slope + Math.atan2(sheet.upright[1], sheet.upright[0]);
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  const [x, y] = sheet.pointOf([sheet.width / 2, sheet.height / 2]);
  const matrix = [cos, sin, -sin, cos, x - (WIDTH * cos - HEIGHT * sin) / 2, y - (WIDTH * sin + HEIGHT * cos) / 2];
  return matrix.map((number) => number.toFixed(4)).join(" ");
}

function translucentForm(desk: Desk, text: string, color: Color): PDFRef {
  const { context } = desk.document;
  const style = { font: "sans-serif", isBold: true, size: 120, shrinks: true, align: "center" } as const;
  const letters = desk.letter({ text, width: WIDTH, height: HEIGHT, color, ...style });
  const form = (content: string, Resources: PDFDict, Group?: PDFDict): PDFRef =>
    context.register(
      context.stream(content, { Type: "XObject", Subtype: "Form", BBox: [0, 0, WIDTH, HEIGHT], Resources, Group }),
    );
  // The letters set their own opacity, so they are faded as a group.
  const group = form("/Text Do", context.obj({ XObject: { Text: letters } }), context.obj({ S: "Transparency" }));
  return form(
    "/Faint gs /Text Do",
    context.obj({ XObject: { Text: group }, ExtGState: { Faint: { ca: OPACITY, CA: OPACITY } } }),
  );
}

/** Draws it over each page, so that a scan cannot hide it. */
export function addWatermark(desk: Desk, pages: number[], text: string, color: Color): void {
  const mark = translucentForm(desk, text, color);
  for (const page of pages.map((number) => desk.document.getPage(number - 1))) {
    const placing = placingOn(new Sheet(page));
    drawOver(
      page,
      mark,
      (drawing) => `/Artifact <</Type /Pagination /Subtype /Watermark>> BDC ${placing} cm ${drawing} EMC`,
    );
  }
}
