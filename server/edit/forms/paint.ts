// Small pieces of content streams.
import type { PDFContext, PDFDict, PDFRef } from "@cantoo/pdf-lib";
import type { Matrix, Rect } from "../sheet.ts";

/** PDF has no exponents, and no use for endless digits. */
export function op(operator: string, ...operands: number[]): string {
  return [...operands.map((operand) => Number(operand.toFixed(5))), operator].join(" ");
}

/** Sets a grey, RGB or CMYK colour. Undefined for one that is transparent. */
export function colorOp(color: number[], use: "fill" | "stroke"): string | undefined {
  const operator = [undefined, "g", undefined, "rg", "k"][color.length];
  return operator && op(use === "fill" ? operator : operator.toUpperCase(), ...color);
}

/** Through x, y, x, y, … */
export function polyline(points: number[]): string {
  const steps = Array.from({ length: points.length >> 1 }, (_, index) =>
    op(index === 0 ? "m" : "l", ...points.slice(2 * index, 2 * index + 2)),
  );
  return steps.join(" ");
}

export function rectangle([left, bottom, right, top]: Rect): string {
  return op("re", left, bottom, right - left, top - bottom);
}

export function oval([left, bottom, right, top]: Rect): string {
  const [x, y] = [(left + right) / 2, (bottom + top) / 2];
  const [across, up] = [(right - x) * 0.5523, (top - y) * 0.5523];
  return [
    op("m", right, y),
    op("c", right, y + up, x + across, top, x, top),
    op("c", x - across, top, left, y + up, left, y),
    op("c", left, y - up, x - across, bottom, x, bottom),
    op("c", x + across, bottom, right, y - up, right, y),
  ].join(" ");
}

export function inset([left, bottom, right, top]: Rect, by: number): Rect {
  return [left + by, bottom + by, right - by, top - by];
}

/** Collects a form XObject's operators and what they name. */
export class Drawing {
  readonly #context: PDFContext;
  readonly #lines: string[] = [];
  readonly #resources: Record<string, Record<string, PDFRef | PDFDict>> = {};
  #names = 0;

  constructor(context: PDFContext) {
    this.#context = context;
  }

  add(...operators: (string | undefined)[]): void {
    this.#lines.push(operators.filter(Boolean).join(" "));
  }

  name(kind: "XObject" | "ExtGState" | "Properties", resource: PDFRef | PDFDict): string {
    const name = `R${this.#names++}`;
    this.#resources[kind] ??= {};
    this.#resources[kind][name] = resource;
    return `/${name}`;
  }

  place(form: PDFRef, matrix: Matrix): void {
    this.add("q", op("cm", ...matrix), this.name("XObject", form), "Do Q");
  }

  finish(box: Rect, matrix?: Matrix): PDFRef {
    const entries = { Type: "XObject", Subtype: "Form", BBox: box, Resources: this.#resources };
    return this.#context.register(
      this.#context.flateStream(this.#lines.join("\n"), { ...entries, ...(matrix && { Matrix: matrix }) }),
    );
  }
}
