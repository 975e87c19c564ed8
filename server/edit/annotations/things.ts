// What lies in a box: its size if none is given, where it likes to go, and the mark that it makes.
import { invalid } from "../../../shared/errors.ts";
import type { Box } from "../../../shared/findings.ts";
import type { OperationOf } from "../../../shared/operations.ts";
import type { Size } from "../../../shared/paper.ts";
import { quote } from "../../../shared/wording.ts";
import { parseColor } from "../colors.ts";
import type { Point, Sheet } from "../sheet.ts";
import { boundsOf } from "../text/layout.ts";
import { FREE_TEXT_PADDING, freeTextLettering, STAMP, stampLettering } from "./appearance.ts";
import { fitted, grown, type Mark, type MarkOf, mapping } from "./mark.ts";
import { openPicture } from "./pictures.ts";
import { pushedInto, wholeOf } from "./places.ts";
import { INK, RED, strokesOf } from "./strokes.ts";
import type { Workshop } from "./workshop.ts";

export const NOTE_SIZE = 20;
const FONT_SIZE = { usual: 12, least: 8 };
const FREE_TEXT_WIDTH = 260;
const STAMP_HEIGHT = 34;
const SIGNATURE = { width: 170, height: 40 };
const IMAGE_SIDE = 150;
const ONLY_A_PICTURE = "a picture, not a digital signature";

export type ThingOperation = OperationOf<"note" | "free_text" | "rectangle" | "stamp" | "image" | "signature">;

export interface Thing {
  /** Follows "added". */
  name: string;
  /** Where on the page it goes if it has no place, as shares of the free width and height. */
  corner: Point;
  /** From the best to the least that will do. */
  sizes(sheet: Sheet): Promise<Size[]>;
  markIn(box: Box, sheet: Sheet): Promise<Mark>;
}

function scaled({ width, height }: Size, factors: number[]): Size[] {
  return factors.map((factor) => ({ width: width * factor, height: height * factor }));
}

function within(shape: Size, width: number, height: number): Size {
  return fitted(shape, { x: 0, y: 0, width, height });
}

/** Text is never cut: the box grows down, and then up, until it holds it. */
export async function grownToText(shop: Workshop, sheet: Sheet, mark: MarkOf<"free_text">): Promise<Mark> {
  const width = Math.max(mark.box.width, Math.ceil(mark.fontSize + 2 * FREE_TEXT_PADDING[0] + 1));
  const setting = await shop.measure(freeTextLettering({ ...mark, box: { ...mark.box, width } }));
  const height = setting.fits
    ? mark.box.height
    : Math.max(mark.box.height, Math.ceil(setting.height + 2 * FREE_TEXT_PADDING[1]));
  if (height > sheet.height + 1)
    throw invalid("text: it does not fit on the page. Shorten it, or give a wider box or a smaller font_size.");
  return { ...mark, box: pushedInto(wholeOf(sheet), { ...mark.box, width, height }) };
}

function freeText(shop: Workshop, { text, color = "#111111", font_size }: OperationOf<"free_text">): Thing {
  const base = { type: "free_text", text, color: parseColor(color), fontSize: font_size ?? FONT_SIZE.usual } as const;
  return {
    name: `the text ${quote(text)}`,
    corner: [0, 0],
    async sizes(sheet) {
      const width = Math.min(sheet.width * 0.85, (FREE_TEXT_WIDTH * base.fontSize) / FONT_SIZE.usual);
      const setting = await shop.measure(freeTextLettering({ ...base, box: { ...wholeOf(sheet), width } }));
      const [across, down] = FREE_TEXT_PADDING;
      return [{ width: Math.ceil(setting.width + 2 * across + 1), height: Math.ceil(setting.height + 2 * down) }];
    },
    async markIn(box, sheet) {
      const fitting = font_size
        ? undefined
        : await shop.measure({ ...freeTextLettering({ ...base, box }), shrinks: true });
      const fontSize = fitting ? Math.max(FONT_SIZE.least, Math.floor(fitting.fontSize * 10) / 10) : base.fontSize;
      return grownToText(shop, sheet, { ...base, box, fontSize });
    },
  };
}

function stamp(shop: Workshop, { text, color = RED }: OperationOf<"stamp">): Thing {
  const base = { type: "stamp", text, color: parseColor(color) } as const;
  return {
    name: `the stamp ${quote(text)}`,
    corner: [1, 0],
    async sizes(sheet) {
      const box = { x: 0, y: 0, width: sheet.width * 0.85, height: STAMP_HEIGHT };
      const { width, fontSize } = await shop.measure(stampLettering({ ...base, box }));
      const height = Math.ceil(fontSize / STAMP.letters);
      return scaled({ width: Math.ceil(width + 2 * STAMP.side * height + 2), height }, [1, 0.7]);
    },
    markIn: async (box) => ({ ...base, box }),
  };
}

async function image(shop: Workshop, file: string): Promise<Thing> {
  const picture = await openPicture(shop, file);
  return {
    name: "an image",
    corner: [1, 0],
    async sizes(sheet) {
      const side = Math.min(
        IMAGE_SIDE,
        sheet.width / 2,
        sheet.height / 2,
        Math.max(picture.width, picture.height, NOTE_SIZE),
      );
      return scaled(within(picture, side, side), [1, 0.7, 0.5]);
    },
    async markIn(room) {
      const box = fitted(picture, room);
      return { type: "image", box, color: [0, 0, 0], picture: await picture.embed(box) };
    },
  };
}

async function signature(
  shop: Workshop,
  { file, strokes: given, color = INK }: OperationOf<"signature">,
): Promise<Thing> {
  if (!file === !given)
    throw invalid("file: give either a picture of the signature, or its strokes. For a typed name, use free_text.");
  const common = { color: parseColor(color), text: `This signature is ${ONLY_A_PICTURE}.` };
  const [picture, strokes] = [file ? await openPicture(shop, file) : undefined, strokesOf(given ?? [])];
  const drawn = boundsOf(
    picture
      ? [
          [0, 0],
          [picture.width, picture.height],
        ]
      : strokes.flat(),
  );
  const size = within(drawn, SIGNATURE.width, SIGNATURE.height);
  return {
    name: `a signature (${ONLY_A_PICTURE})`,
    corner: [1, 1],
    sizes: async () =>
      scaled({ width: Math.max(size.width, 10), height: Math.max(size.height, 10) }, [1, 0.75, 0.55, 0.4]),
    async markIn(room) {
      shop.notes.push(
        `The signature is ${ONLY_A_PICTURE}: it does not prove who signed, or protect the file from changes.`,
      );
      if (picture) {
        const box = fitted(picture, room);
        return { ...common, type: "signature_image", box, picture: await picture.embed(box) };
      }
      const lineWidth = Math.min(2, Math.max(0.8, room.height / 30), room.height / 4, room.width / 4);
      const place = mapping(drawn, fitted(drawn, grown(room, -lineWidth)));
      return { ...common, type: "signature", lineWidth, strokes: strokes.map((stroke) => stroke.map(place)) };
    },
  };
}

export async function thingOf(shop: Workshop, operation: ThingOperation): Promise<Thing> {
  switch (operation.type) {
    case "free_text":
      return freeText(shop, operation);
    case "stamp":
      return stamp(shop, operation);
    case "image":
      return image(shop, operation.file);
    case "signature":
      return signature(shop, operation);
    case "note": {
      const base = { type: "note", text: operation.text, color: parseColor(operation.color ?? "#ffd54f") } as const;
      const size = { width: NOTE_SIZE, height: NOTE_SIZE };
      return {
        name: `the note ${quote(operation.text)}`,
        corner: [1, 0],
        sizes: async () => [size],
        markIn: async (box, sheet) => ({ ...base, box: pushedInto(wholeOf(sheet), { ...box, ...size }) }),
      };
    }
    default: {
      const { type, color, fill: given, line_width: lineWidth = 1.5 } = operation;
      const fill = given && !/^(?:none|transparent)$/i.test(given) ? parseColor(given, "fill") : undefined;
      const base = { type, lineWidth, fill, color: color ? parseColor(color) : (fill ?? parseColor(RED)) };
      if (fill)
        shop.notes.push(
          "A filled shape only covers what is under it. That text can still be copied, so this is no redaction.",
        );
      return {
        name: type === "ellipse" ? "an ellipse" : "a rectangle",
        corner: [0.5, 0.5],
        sizes: () => Promise.reject(invalid("box: give a page and a box, or quote the text to enclose.")),
        markIn: async (box) => ({ ...base, box }),
      };
    }
  }
}
