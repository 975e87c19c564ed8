import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { listenForPinch } from "../reading/gestures.ts";
import { MAX_STRIP_HEIGHT } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";
import { useListeners, useMeasured } from "./hooks.ts";
import { Page } from "./page.tsx";

/** Inline, the current page alone. In fullscreen, a strip as tall as every page that holds only the nearby ones. */
export function Pages({ session }: { session: Session }): JSX.Element {
  const { viewport, selector } = session;
  const pane = useRef<HTMLElement>(null);
  const isContinuous = viewport.isContinuous.value;
  const boxes = viewport.boxes.value;
  const skipped = viewport.skipped.value;
  const { width, height } = viewport.extent.value;
  const shown = isContinuous
    ? [...new Set([...viewport.nearby.value, ...selector.heldPages.value])].sort((a, b) => a - b)
    : viewport.visible.value;
  useMeasured(pane, viewport.pane);
  useListeners(pane, (element, signal) => selector.listen(element, signal), [selector]);
  useListeners(pane, (element, signal) => isContinuous && listenForPinch(element, viewport, signal), [
    viewport,
    isContinuous,
  ]);
  // Scrolls back to the same spot after a change of zoom, paper or mode, and to a new one after a jump.
  useLayoutEffect(() => {
    if (isContinuous) pane.current?.scrollTo(viewport.scrollLeft.peek(), viewport.scrollTop.peek() - skipped);
  }, [viewport, isContinuous, boxes, skipped, viewport.jumps.value]);

  const stripSize = { width: `${width}px`, height: `${Math.min(height, MAX_STRIP_HEIGHT)}px` };
  return (
    <section
      ref={pane}
      class="pages"
      aria-label="Document"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls and turns pages by keyboard.
      tabIndex={0}
      onScroll={({ currentTarget: { scrollTop, scrollLeft } }) =>
        isContinuous && viewport.scrolledTo(scrollTop, scrollLeft)
      }
    >
      {boxes.length === 0 ? (
        <div class="skeleton" />
      ) : (
        <div class="strip" style={isContinuous ? stripSize : undefined}>
          {shown.map((page) => {
            const box = boxes[page - 1];
            return box && <Page key={page} session={session} box={box} top={box.top - skipped} />;
          })}
        </div>
      )}
    </section>
  );
}
