import type { JSX } from "preact";
import { bottomOf, rightOf } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import type { AnnotatingOperation } from "../../shared/operations.ts";
import { boxAround } from "./geometry.ts";

export function pathOf(strokes: number[][]): string {
  return strokes.map((stroke) => `M${stroke.join(" ")}l0 0`).join("");
}

function arrowHead([x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[], lineWidth: number): number[] {
  const [angle, length] = [Math.atan2(y2 - y1, x2 - x1), 6 + 2 * lineWidth];
  const barb = (turn: number): number[] => [x2 - length * Math.cos(angle + turn), y2 - length * Math.sin(angle + turn)];
  return [...barb(0.5), x2, y2, ...barb(-0.5)];
}

/** Strokes of any size and origin, fitted into a box or into the element's own size. */
export function FittedStrokes({ strokes, box }: { strokes: number[][]; box?: Box }): JSX.Element {
  const { x, y, width, height } = boxAround(strokes);
  return (
    <svg {...box} class="strokes" viewBox={`${x} ${y} ${width} ${height}`} aria-hidden="true">
      <path d={pathOf(strokes)} />
    </svg>
  );
}

/** A likeness of an annotation, for the moment until the PDF has it. */
export function Sketch({ operation }: { operation: AnnotatingOperation }): JSX.Element {
  const color = "color" in operation ? operation.color : undefined;
  const lineWidth = ("line_width" in operation && operation.line_width) || 1;
  return (
    <g class="sketch" data-type={operation.type} style={{ color }} stroke-width={lineWidth}>
      {shapeOf(operation, lineWidth)}
    </g>
  );
}

function shapeOf(operation: AnnotatingOperation, lineWidth: number): JSX.Element | JSX.Element[] | undefined {
  switch (operation.type) {
    case "highlight":
      return operation.boxes?.map((box) => <rect key={box} {...box} />);
    case "underline":
    case "strikeout": {
      const across = (box: Box): number[] => {
        const y = operation.type === "underline" ? bottomOf(box) - 1 : box.y + box.height / 2;
        return [box.x, y, rightOf(box), y];
      };
      return <path d={pathOf(operation.boxes?.map(across) ?? [])} />;
    }
    case "ink":
    case "line":
      return <path d={pathOf(operation.strokes)} />;
    case "arrow":
      return <path d={pathOf(operation.strokes.flatMap((stroke) => [stroke, arrowHead(stroke, lineWidth)]))} />;
    default:
      return "box" in operation && operation.box ? shapeIn(operation.box, operation) : undefined;
  }
}

function shapeIn(box: Box, operation: AnnotatingOperation): JSX.Element {
  const { x, y, width, height } = box;
  const [cx, cy] = [x + width / 2, y + height / 2];
  if ("file" in operation) return <image {...box} href={operation.file} />;
  if (operation.type === "signature") return <FittedStrokes strokes={operation.strokes ?? []} box={box} />;
  if (operation.type === "ellipse") return <ellipse cx={cx} cy={cy} rx={width / 2} ry={height / 2} />;
  if (operation.type === "free_text" && operation.text) {
    return (
      <foreignObject {...box}>
        <p dir="auto" style={{ fontSize: `${operation.font_size}px` }}>
          {operation.text}
        </p>
      </foreignObject>
    );
  }
  if (operation.type !== "stamp") return <rect {...box} rx={operation.type === "note" ? 3 : 0} />;
  return (
    <>
      <rect {...box} rx={4} stroke-width={2} />
      <text x={cx} y={cy} font-size={Math.min(height * 0.55, (1.4 * width) / operation.text.length)}>
        {operation.text}
      </text>
    </>
  );
}
