// Sets short texts in boxes, one to a page. All are measured together, so a round of fitting costs one layout.
import {
  type Lettering,
  LETTERING_PIXELS_PER_POINT as SCALE,
  type Setting,
  SMALLEST_LETTERING_SIZE,
} from "../page-api.ts";
import { GlyphProbe } from "./observe/missing-glyphs.ts";

const LINE_HEIGHT = 1.2;
const FITTING_ROUNDS = 7;
/** In points. */
const SLACK = 0.3;

interface Frame {
  lettering: Lettering;
  sheet: HTMLElement;
  block: HTMLElement;
  size: number;
}

function element(style: string, ...content: (Node | string)[]): HTMLElement {
  const made = document.createElement("div");
  made.style.cssText = style;
  made.append(...content);
  return made;
}

function blockOf({ text, cells, width, wraps, align }: Lettering): HTMLElement {
  const line = text.replace(/[\r\n\t]+/g, " ");
  if (cells) {
    const cell = `flex: none; width: ${(width * SCALE) / cells}px; display: flex; justify-content: center`;
    const parts = [...new Intl.Segmenter().segment(line)].map(({ segment }) => element(cell, segment));
    const side = { start: "start", center: "center", right: "end" }[align];
    return element(`display: flex; white-space: pre; justify-content: ${side}`, ...parts);
  }
  const flow = wraps ? "white-space: pre-wrap; overflow-wrap: anywhere" : "white-space: pre";
  return element(`${flow}; unicode-bidi: plaintext; text-align: ${align}`, wraps ? text.replace(/\r\n?/g, "\n") : line);
}

function frameOf(lettering: Lettering): Frame {
  const { width, height, font, isBold, color, wraps, shrinks, text } = lettering;
  const block = blockOf(lettering);
  // Han characters take their Japanese or Korean forms only if the language is known.
  if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(text)) block.lang = "ja";
  else if (/\p{sc=Hangul}/u.test(text)) block.lang = "ko";
  const sheet = element(
    `width: ${width * SCALE}px; height: ${height * SCALE}px; contain: strict; break-after: page;
     display: flex; flex-direction: column; justify-content: ${wraps ? "start" : "center"};
     font-family: ${font}; font-weight: ${isBold ? 700 : 400}; line-height: ${LINE_HEIGHT};
     font-variant-ligatures: no-common-ligatures; color: rgb(${color.map((part) => part * 255).join()})`,
    block,
  );
  return { lettering, sheet, block, size: shrinks ? Math.min(lettering.size, height) : lettering.size };
}

function resize(frame: Frame, size: number): void {
  frame.size = size;
  frame.sheet.style.fontSize = `${size * SCALE}px`;
}

function measure({ lettering, block, size }: Frame): Omit<Setting, "missing"> {
  const widthOf = (node: Node): number => {
    const range = new Range();
    range.selectNodeContents(node);
    return range.getBoundingClientRect().width / SCALE;
  };
  const [width, height] = [widthOf(block), block.getBoundingClientRect().height / SCALE];
  const { cells, wraps } = lettering;
  const fitsCells = !cells || [...block.children].every((cell) => widthOf(cell) <= lettering.width / cells + SLACK);
  // Spaces may hang past the end of a wrapped line, and the last line needs no room below it.
  const fitsBox = wraps
    ? height - (LINE_HEIGHT - 1) * size * 0.5 <= lettering.height + SLACK && size <= lettering.width
    : width <= lettering.width + SLACK;
  return { width: Math.min(width, lettering.width), height, fontSize: size, fits: fitsCells && fitsBox };
}

function shrink(frames: Frame[]): void {
  const searches = frames.map((frame) => ({
    frame,
    low: Math.min(SMALLEST_LETTERING_SIZE, frame.size),
    high: frame.size,
  }));
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    for (const { frame, low, high } of searches) resize(frame, (low + high) / 2);
    for (const search of searches) search[measure(search.frame).fits ? "low" : "high"] = search.frame.size;
  }
  for (const { frame, low } of searches) resize(frame, low);
}

export function setLetterings(letterings: Lettering[]): Setting[] {
  const frames = letterings.map(frameOf);
  const [width, height] = (["width", "height"] as const).map(
    (side) => Math.ceil(letterings.reduce((most, lettering) => Math.max(most, lettering[side]), 20)) * SCALE + 8,
  );
  const style = document.createElement("style");
  style.textContent = `@page { size: ${width}px ${height}px; margin: 0 } body { margin: 0; print-color-adjust: exact }`;
  document.head.append(style);
  for (const frame of frames) {
    resize(frame, frame.size);
    document.body.append(frame.sheet);
  }
  shrink(frames.filter((frame) => frame.lettering.shrinks && !measure(frame).fits));
  // A probe names each character only once, and a mere note must not use that up.
  const [probe, incidentalProbe] = [new GlyphProbe(), new GlyphProbe()];
  return frames.map((frame) => ({
    ...measure(frame),
    missing: (frame.lettering.isIncidental ? incidentalProbe : probe).newlyMissing(
      frame.lettering.text,
      getComputedStyle(frame.sheet),
    ),
  }));
}
