import type { JSX, RefObject, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import { bottomOf, rightOf } from "../../shared/boxes.ts";
import type { Box } from "../../shared/findings.ts";
import type { Annotation } from "../../shared/marks.ts";
import type { Size } from "../../shared/paper.ts";
import { quote } from "../../shared/wording.ts";
import type { Annotator } from "./annotator.ts";
import { arrowStep, keptOn, type Point, placeAt, pointIn } from "./geometry.ts";
import { isMarkup, TOOLS, type Tool } from "./tools.ts";

const LEAST_SIDE = 4;
const KEY_STEP = 4;
/** In pixels. A hand that means to click moves less. */
const LEAST_DRAG = 4;
const CORNERS = ["nw", "ne", "sw", "se"];
const KEEP_PROPORTIONS = ["image", "signature", "stamp"];

export function nameOf({ type }: Annotation): string {
  if (type === "ink") return "Drawing";
  return TOOLS[type as Tool]?.label ?? type.replace(/^./, (first) => first.toUpperCase()).replaceAll("_", " ");
}

/** With no corner, the whole box moves. */
function dragged({ box, type }: Annotation, corner: string | undefined, by: Point): Box {
  if (!corner) return { ...box, x: box.x + by.x, y: box.y + by.y };
  const [isLeft, isTop] = [corner.includes("w"), corner.includes("n")];
  let width = Math.max(LEAST_SIDE, box.width + (isLeft ? -by.x : by.x));
  let height = Math.max(LEAST_SIDE, box.height + (isTop ? -by.y : by.y));
  if (KEEP_PROPORTIONS.includes(type)) {
    if (Math.abs(by.x) >= Math.abs(by.y)) height = (width * box.height) / box.width;
    else width = (height * box.width) / box.height;
  }
  return { x: isLeft ? rightOf(box) - width : box.x, y: isTop ? bottomOf(box) - height : box.y, width, height };
}

interface FrameProps {
  annotator: Annotator;
  annotation: Annotation;
  pageSize: Size;
  /** An SVG whose units are the page's points. */
  sheet: RefObject<SVGSVGElement | null>;
}

/** Lies over an annotation, to select, move and resize it. */
export function AnnotationFrame({ annotator, annotation, pageSize, sheet }: FrameProps): JSX.Element {
  const drag = useRef<{ from: Point; original: Annotation; corner: string | undefined; hasMoved: boolean }>(undefined);
  const { id, type, box, text } = annotation;
  const isSelected = annotator.selectedId.value === id;
  const moves = !isMarkup(type) && type !== "squiggly";
  const resizes = moves && type !== "note";
  const words = text || annotation.quote;
  const select = (): void => {
    annotator.selectedId.value = id;
  };
  const onPointerDown = (event: TargetedPointerEvent<HTMLElement>): void => {
    if (event.button !== 0 || !moves) return;
    const { corner } = (event.target as HTMLElement).dataset;
    drag.current = { from: { x: event.clientX, y: event.clientY }, original: annotation, corner, hasMoved: false };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onPointerMove = ({ clientX, clientY }: PointerEvent): void => {
    if (!drag.current || !sheet.current) return;
    const { from, original, corner } = drag.current;
    drag.current.hasMoved ||= Math.hypot(clientX - from.x, clientY - from.y) >= LEAST_DRAG;
    if (!drag.current.hasMoved) return;
    const [start, now] = [pointIn(sheet.current, from.x, from.y), pointIn(sheet.current, clientX, clientY)];
    annotator.nudge(original, keptOn(pageSize, dragged(original, corner, { x: now.x - start.x, y: now.y - start.y })));
    annotator.hold();
  };
  const release = (event: PointerEvent): void => {
    // The browser calls a touch off when it takes it for scrolling.
    if (drag.current?.hasMoved && event.type === "pointercancel") annotator.draft.value = undefined;
    else if (drag.current?.hasMoved) annotator.finish();
    drag.current = undefined;
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>): void => {
    const step = moves && sheet.current && arrowStep(sheet.current, event.key, KEY_STEP);
    if (step) {
      const corner = event.shiftKey && resizes ? "se" : undefined;
      annotator.nudge(annotation, keptOn(pageSize, dragged(annotation, corner, step)));
    } else if (event.key === "Delete" || event.key === "Backspace") {
      event.currentTarget.closest<HTMLElement>(".pages")?.focus({ preventScroll: true });
      annotator.remove(annotation);
    } else if (event.key === "Enter" && isSelected) annotator.retype(annotation);
    else return;
    select();
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    <button
      type="button"
      class="placed annotation-frame"
      style={placeAt(box)}
      aria-label={`${nameOf(annotation)}${words ? ` ${quote(words)}` : ""}`}
      aria-pressed={isSelected}
      title={text}
      data-id={id}
      data-moves={moves || undefined}
      onClick={select}
      onDblClick={() => annotator.retype(annotation)}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onPointerUp={release}
      onPointerCancel={release}
      onKeyDown={onKeyDown}
    >
      {isSelected && resizes && CORNERS.map((corner) => <span key={corner} data-corner={corner} />)}
    </button>
  );
}
