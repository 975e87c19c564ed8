// The tools of the Annotate tab, and what a click or a drag with each one makes.
import type { Box } from "../../shared/findings.ts";
import type { AnnotatingOperation } from "../../shared/operations.ts";
import type { Size } from "../../shared/paper.ts";
import { boxAround, centredOn, fitted, flatten, keptOn, type Point } from "./geometry.ts";

export const COLORS = { Yellow: "#ffd400", Red: "#d92d20", Green: "#12924f", Blue: "#1f56c9", Black: "#000000" };
const { Yellow, Red, Blue, Black } = COLORS;

const SELECT_TEXT = "Select text, or type it below.";
const DRAG = "Drag on the page.";

export const TOOLS = {
  select: {
    label: "Select",
    color: Black,
    path: "M5 3l10.5 7.25-5 1-2.75 5z",
    hint: "Pick an annotation to move, change or delete it.",
  },
  highlight: {
    label: "Highlight",
    color: Yellow,
    path: "M7 9l6-6 4 4-6 6zM7 9l-1.5 3.5 2 2L11 13M5.5 12.5 3 15.5h3.5l1-1M10.5 17.5H17",
    hint: SELECT_TEXT,
  },
  underline: { label: "Underline", color: Red, path: "M6 3.5V9a4 4 0 0 0 8 0V3.5M4.5 16.5h11", hint: SELECT_TEXT },
  strikeout: {
    label: "Strike out",
    color: Red,
    path: "M3 10h14M13.5 6C13 3 6.5 2.75 6.5 6.25c0 .5.2 1 .5 1.25M6.25 13.75c.75 3.5 8 3.5 7.25-1",
    hint: SELECT_TEXT,
  },
  note: {
    label: "Note",
    color: Yellow,
    path: "M3.5 4h13v9.5H9.5L6 16.5v-3H3.5zM7 7.25h6M7 10.25h4",
    hint: "Click where the note belongs.",
  },
  free_text: {
    label: "Text",
    color: Black,
    path: "M4.5 6V4h11v2M10 4v12M7.5 16h5",
    hint: "Click where the text starts.",
  },
  ink: {
    label: "Draw",
    color: Blue,
    path: "M3 12c3-5 7-9.5 8-8S5 14 7 15s6-7 7.5-6-2 5.5-.5 6.25c.75.4 2-.5 3-1.75",
    hint: DRAG,
  },
  rectangle: { label: "Rectangle", color: Red, path: "M3.5 5h13v10h-13z", hint: DRAG },
  ellipse: { label: "Ellipse", color: Red, path: "M2.5 10a7.5 5.75 0 1 0 15 0 7.5 5.75 0 1 0-15 0", hint: DRAG },
  line: { label: "Line", color: Red, path: "M4 16 16 4", hint: DRAG },
  arrow: { label: "Arrow", color: Red, path: "M4 16 16 4M9 4h7v7", hint: DRAG },
  stamp: {
    label: "Stamp",
    color: Red,
    path: "M4 14v-3h4.25C8.5 8 7 7.5 7 5.75a3 3 0 0 1 6 0C13 7.5 11.5 8 11.75 11H16v3zM4.5 17h11",
    hint: "Click where the stamp goes.",
  },
  image: {
    label: "Image",
    color: Black,
    path: "M3 4h14v12H3zM3 13.5 7.5 9l4 4 2-2 3.5 3.5M13 7.5v.01",
    hint: "Click where the image goes, or drag out its size.",
  },
  signature: {
    label: "Signature",
    color: Blue,
    path: "M3 13c3-2 6-8.5 4-9S4.5 13.5 7 13.5c2 0 3-4.5 4-4s-.5 3.5 1 3.5 2-2 3-2 .5 1.5 2 1.5M3 17h14",
    hint: "Click where the signature goes, or drag out its size.",
  },
} as const;

export type Tool = keyof typeof TOOLS;
export type MarkupTool = "highlight" | "underline" | "strikeout";

export function isMarkup(type: string): type is MarkupTool {
  return type === "highlight" || type === "underline" || type === "strikeout";
}

/** Those that are put down by a click. The rest need a drag. */
export function isPlaced(tool: Tool): boolean {
  return ["note", "free_text", "stamp", "image", "signature"].includes(tool);
}

/** An annotation that is on screen before the PDF has it. */
export interface Sketch {
  page: number;
  operation: AnnotatingOperation;
}

/** An image or a drawn signature, ready to be placed. */
export interface Picture {
  size: Size;
  content: { file: string } | { strokes: number[][] };
}

export interface Settings {
  color: string;
  lineWidth: number;
  fontSize: number;
  stamp: string;
  picture: Picture | undefined;
}

/** In points. A shorter drag is a click. */
const LEAST_DRAG = 5;
const NOTE_SIZE = { width: 20, height: 20 };
const TEXT_WIDTH = 220;
const STAMP_HEIGHT = 36;
const PICTURE_ROOM = { image: { width: 180, height: 180 }, signature: { width: 150, height: 50 } };

/** What a stroke on a page makes, if anything. A note or a text is yet to be typed. */
export function operationFor(
  tool: Tool,
  points: Point[],
  { page, size }: { page: number; size: Size },
  { color, lineWidth, fontSize, stamp, picture }: Settings,
): AnnotatingOperation | undefined {
  const [start, end] = [points[0], points.at(-1)];
  if (!start || !end) return undefined;
  const ends = flatten([start, end]);
  const dragged = keptOn(size, boxAround([ends]));
  const isDrag = Math.max(dragged.width, dragged.height) >= LEAST_DRAG;
  const isArea = Math.min(dragged.width, dragged.height) >= 2 * LEAST_DRAG;
  const placed = (box: Box): { page: number; box: Box; color: string } => ({ page, box: keptOn(size, box), color });
  switch (tool) {
    case "ink":
      return { type: tool, page, strokes: [points.length > 1 ? flatten(points) : ends], color, line_width: lineWidth };
    case "line":
    case "arrow":
      return isDrag ? { type: tool, page, strokes: [ends], color, line_width: lineWidth } : undefined;
    case "rectangle":
    case "ellipse":
      return isDrag ? { type: tool, ...placed(dragged), line_width: lineWidth } : undefined;
    case "note":
      return { type: tool, ...placed(centredOn(end, NOTE_SIZE)), text: "" };
    case "free_text": {
      const width = Math.max(5 * fontSize, Math.min(TEXT_WIDTH, size.width - start.x));
      const box = isArea ? dragged : { x: start.x, y: start.y - 0.7 * fontSize, width, height: 1.4 * fontSize + 3 };
      return { type: tool, ...placed(box), text: "", font_size: fontSize };
    }
    case "stamp": {
      const text = stamp.trim();
      const natural = { width: STAMP_HEIGHT * (1 + 0.34 * text.length), height: STAMP_HEIGHT };
      return text ? { type: tool, ...placed(isArea ? dragged : centredOn(end, natural)), text } : undefined;
    }
    case "image":
    case "signature": {
      if (!picture) return undefined;
      const box = isArea
        ? { ...dragged, ...fitted(picture.size, dragged) }
        : centredOn(end, fitted(picture.size, PICTURE_ROOM[tool]));
      if (tool === "signature") return { type: tool, ...placed(box), ...picture.content };
      return "file" in picture.content ? { type: tool, page, box: keptOn(size, box), ...picture.content } : undefined;
    }
    default:
      return undefined;
  }
}
