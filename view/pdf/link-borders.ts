import type { PageViewport, PDFPageProxy } from "pdfjs-dist";

const [DASHED, UNDERLINE] = [2, 5];

/** PDF.js leaves a link's border to an HTML layer that the view does not use. */
export async function drawLinkBorders(
  page: PDFPageProxy,
  viewport: PageViewport,
  canvas: HTMLCanvasElement,
): Promise<void> {
  const annotations = await page.getAnnotations();
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.setTransform(new DOMMatrix(viewport.transform));
  for (const { subtype, hasAppearance, borderStyle, color, rect } of annotations) {
    if (subtype !== "Link" || hasAppearance || !color || !(borderStyle?.width > 0)) continue;
    const [left, bottom, right, top] = rect;
    context.strokeStyle = `rgb(${color.join()})`;
    context.lineWidth = borderStyle.width;
    context.setLineDash(borderStyle.style === DASHED ? borderStyle.dashArray : []);
    context.strokeRect(left, bottom, right - left, borderStyle.style === UNDERLINE ? 0 : top - bottom);
  }
}
