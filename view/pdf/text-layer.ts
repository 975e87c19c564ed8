// Transparent text that lies over a page, from PDF.js or from the server.
import type { PDFPageProxy } from "pdfjs-dist";
import type { Size } from "../../shared/paper.ts";
import type { TextRun } from "../../shared/tools/resources.ts";

export type TextContent = Awaited<ReturnType<PDFPageProxy["getTextContent"]>>;

interface StyledRun extends TextRun {
  family?: string;
  isRightToLeft?: boolean;
}

/** Each run is set at this size and then scaled, so that a browser's least font size cannot move it. */
const FONT_PIXELS = 40;
/** The share of a line's height that is above the baseline. */
const ASCENT = 0.8;
/** More would take longer to lay out than a scroll can wait. */
export const MAX_RUNS = 10_000;

/** Where a character and its radical share a glyph, Chromium names the radical, and copying would give that. */
const RADICAL = /[\u2f00-\u2fd5]/g;

/** `size` is the page as the view lays it out, so its rotation, crop and unit are all accounted for here. */
export function runsOf({ items, styles }: TextContent, page: PDFPageProxy, size: Size): StyledRun[] {
  const { transform } = page.getViewport({ scale: size.width / page.getViewport({ scale: 1 }).width });
  const toShown = new DOMMatrix(transform);
  const unit = Math.hypot(toShown.a, toShown.b);
  return items
    .filter((item) => "str" in item)
    .map((item) => {
      const { vertical, fontFamily } = styles[item.fontName] ?? {};
      const { a, b, c, d, e, f } = toShown.multiply(new DOMMatrix(item.transform));
      const radians = Math.atan2(b, a) + (vertical ? Math.PI / 2 : 0);
      const height = vertical ? Math.hypot(a, b) : Math.hypot(c, d);
      // Vertical text hangs from the middle of its column.
      const rise = height * (vertical ? 0.5 : ASCENT);
      return {
        text: item.str.replace(RADICAL, (radical) => radical.normalize("NFKC")),
        after: item.hasEOL ? "\n" : "",
        x: e + rise * Math.sin(radians),
        y: f - rise * Math.cos(radians),
        length: unit * (vertical ? item.height : item.width),
        size: height,
        angle: (radians * 180) / Math.PI,
        family: fontFamily,
        isRightToLeft: item.dir === "rtl",
      };
    });
}

/** It is laid out in points and CSS scales it, so one layer serves every zoom. */
export function textLayer(runs: readonly StyledRun[], { width, height }: Size): HTMLElement {
  const layer = document.createElement("div");
  layer.className = "text-layer";
  layer.style.cssText = `width:${width}px;height:${height}px;transform-origin:0 0;scale:var(--total-scale-factor)`;
  const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  let font = "";
  for (const run of runs.slice(0, MAX_RUNS)) {
    if (run.text) {
      const wanted = `${FONT_PIXELS}px/1 ${run.family ?? "sans-serif"}`;
      if (wanted !== font) ruler.font = font = wanted;
      const stretch = run.length / (ruler.measureText(run.text).width || FONT_PIXELS);
      const span = layer.appendChild(document.createElement("span"));
      span.textContent = run.after === " " ? `${run.text} ` : run.text;
      if (run.isRightToLeft) span.dir = "rtl";
      span.style.cssText = `left:${run.x}px;top:${run.y}px;font:${font};transform:rotate(${run.angle}deg) scale(${stretch},${run.size / FONT_PIXELS})`;
    }
    if (run.after === "\n") layer.append(document.createElement("br"));
  }
  return layer;
}
