import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Box } from "../../shared/findings.ts";
import { useListeners } from "../components/hooks.ts";
import { clamp, scaleBox, turnBox } from "../state/page-layout.ts";
import type { Viewport } from "../state/viewport.ts";
import { pageElement } from "./text-geometry.ts";

const EDGE = 8;
/** A finger's selection has handles below it. */
const GAP = { fine: 6, coarse: 26 };

interface FloatingProps {
  viewport: Viewport;
  page: number;
  box: Box;
  class: string;
  children: ComponentChildren;
}

/** Stays upright below a box on a page, or above it, and always inside the stage. */
export function Floating({ viewport, page, box, children, ...rest }: FloatingProps): JSX.Element {
  const floating = useRef<HTMLDivElement>(null);
  const shown = viewport.boxes.value[page - 1];
  useListeners(
    floating,
    (element, signal) => {
      const stage = element.parentElement;
      if (!stage || !shown) return;
      const spot = turnBox(scaleBox(box, shown.scale), shown, viewport.turns.value);
      const place = (): void => {
        const [room, paper] = [stage.getBoundingClientRect(), pageElement(page)?.getBoundingClientRect()];
        if (!paper) return;
        const { offsetWidth: width, offsetHeight: height } = element;
        const [x, y] = [paper.x - room.x + spot.x, paper.y - room.y + spot.y];
        const below = y + spot.height + (matchMedia("(pointer: coarse)").matches ? GAP.coarse : GAP.fine);
        const top = below + height + EDGE > room.height ? y - height - GAP.fine : below;
        element.style.left = `${clamp(x + (spot.width - width) / 2, EDGE, room.width - width - EDGE)}px`;
        element.style.top = `${clamp(top, EDGE, room.height - height - EDGE)}px`;
      };
      place();
      stage.addEventListener("scroll", place, { signal, capture: true });
    },
    [shown, box, children],
  );
  return (
    <div ref={floating} class={`floating ${rest.class}`}>
      {children}
    </div>
  );
}
