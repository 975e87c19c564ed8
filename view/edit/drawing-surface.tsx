import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX, TargetedKeyboardEvent, TargetedPointerEvent } from "preact";
import { LIMITS } from "../../shared/limits.ts";
import type { Size } from "../../shared/paper.ts";
import { clamp } from "../state/page-layout.ts";
import { arrowStep, type Point, pointIn } from "./geometry.ts";

const KEY_STEP = 10;
/** Points closer together than this add nothing to a stroke. */
const LEAST_STEP = 0.6;

interface SurfaceProps {
  label: string;
  /** In its own units. */
  size: Size;
  /** Enter is a whole click, and not the start of a stroke. */
  clicks?: boolean;
  isInTabOrder?: boolean;
  /** Draws the stroke that is under way. */
  preview(points: Point[]): ComponentChildren;
  onStart?(): void;
  /** With no points if it was called off. */
  onStroke(points: Point[]): void;
  children?: ComponentChildren;
}

/** Takes strokes from a mouse, a finger or a pen, or from a cross that the arrow keys move. */
export function DrawingSurface(props: SurfaceProps): JSX.Element {
  const { label, size, clicks, isInTabOrder = true, preview, onStart, onStroke, children } = props;
  const stroke = useSignal<{ by: number | "keys"; points: Point[] } | undefined>(undefined);
  const cross = useSignal<Point | undefined>(undefined);
  const inside = ({ x, y }: Point): Point => ({ x: clamp(x, 0, size.width), y: clamp(y, 0, size.height) });
  const start = (by: number | "keys", point: Point): void => {
    stroke.value = { by, points: [inside(point)] };
    onStart?.();
  };
  const extend = (by: number | "keys", point: Point): void => {
    const points = stroke.value?.by === by ? stroke.value.points : [];
    const last = points.at(-1);
    if (!last || Math.hypot(point.x - last.x, point.y - last.y) < LEAST_STEP) return;
    stroke.value = { by, points: [...points.slice(0, LIMITS.inkPoints - 1), inside(point)] };
  };
  const end = (by: number | "keys", counts: boolean): void => {
    if (stroke.value?.by !== by) return;
    const { points } = stroke.value;
    stroke.value = undefined;
    onStroke(counts ? points : []);
  };
  const onPointerDown = (event: TargetedPointerEvent<SVGSVGElement>): void => {
    const isSecondFinger = !event.isPrimary && event.pointerType === "touch";
    if (isSecondFinger && stroke.value) end(stroke.value.by, false);
    if (isSecondFinger || event.button !== 0 || typeof stroke.value?.by === "number") return;
    cross.value = undefined;
    event.currentTarget.setPointerCapture(event.pointerId);
    start(event.pointerId, pointIn(event.currentTarget, event.clientX, event.clientY));
  };
  const onKeyDown = (event: TargetedKeyboardEvent<SVGSVGElement>): void => {
    const svg = event.currentTarget;
    const step = arrowStep(svg, event.key, event.shiftKey ? 1 : KEY_STEP);
    const at = cross.value ?? middleInView(svg);
    if (step) {
      cross.value = inside({ x: at.x + step.x, y: at.y + step.y });
      extend("keys", cross.value);
      requestAnimationFrame(() => svg.querySelector(".cross")?.scrollIntoView({ block: "nearest", inline: "nearest" }));
    } else if (event.key === "Enter" || event.key === " ") {
      cross.value = at;
      if (stroke.value) end("keys", true);
      else if (clicks) onStroke([at]);
      else start("keys", at);
    } else if (event.key === "Escape" && stroke.value) end(stroke.value.by, false);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };
  const points = stroke.value?.points ?? (clicks && cross.value ? [cross.value] : undefined);
  return (
    <svg
      class="surface"
      viewBox={`0 0 ${size.width} ${size.height}`}
      role="application"
      aria-label={`${label}. Arrow keys move the cross, and Enter ${clicks ? "places it" : "starts and ends a stroke"}.`}
      tabindex={isInTabOrder ? 0 : -1}
      data-clicks={clicks || undefined}
      data-takes-escape={stroke.value ? "" : undefined}
      data-unfinished={stroke.value ? "" : undefined}
      onPointerDown={onPointerDown}
      onPointerMove={(event) => extend(event.pointerId, pointIn(event.currentTarget, event.clientX, event.clientY))}
      onPointerUp={(event) => end(event.pointerId, true)}
      onPointerCancel={(event) => end(event.pointerId, false)}
      // The click that follows a tap would take the focus from a text box that the tap opened.
      onTouchEnd={(event) => event.cancelable && event.preventDefault()}
      onKeyDown={onKeyDown}
      onFocus={({ currentTarget: svg }) => {
        if (svg.matches(":focus-visible")) cross.value ??= middleInView(svg);
      }}
      onBlur={() => {
        end("keys", true);
        cross.value = undefined;
      }}
    >
      {children}
      {points && preview(points)}
      {cross.value && <path class="cross" d={`M${cross.value.x} ${cross.value.y}m-9 0h18m-9-9v18`} />}
    </svg>
  );
}

function middleInView(svg: SVGSVGElement): Point {
  const own = svg.getBoundingClientRect();
  const pane = svg.closest(".pages")?.getBoundingClientRect() ?? own;
  const x = (Math.max(own.left, pane.left) + Math.min(own.right, pane.right)) / 2;
  return pointIn(svg, x, (Math.max(own.top, pane.top) + Math.min(own.bottom, pane.bottom)) / 2);
}
