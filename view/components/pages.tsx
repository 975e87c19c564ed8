import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { listenForPinch } from "../reading/gestures.ts";
import { MAX_STRIP_HEIGHT } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";
import type { Viewport } from "../state/viewport.ts";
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
      onKeyDown={(event) => runKey(event, viewport) && event.preventDefault()}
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

/** True if the key did something. */
function runKey(event: KeyboardEvent, viewport: Viewport): boolean {
  if (event.ctrlKey || event.metaKey || event.altKey) return false;
  const turn = (by: number) => (): void => viewport.goTo(viewport.page.value + by);
  const scrollsSideways = viewport.isContinuous.value && viewport.extent.value.width > viewport.pane.value.width + 1;
  const zoomIn = (): void => viewport.stepZoom(1);
  const actions: Record<string, (() => void) | undefined> = {
    Home: () => viewport.goTo(1),
    End: () => viewport.goTo(viewport.pageCount.value),
    ...(!scrollsSideways && !event.shiftKey && { ArrowLeft: turn(-1), ArrowRight: turn(1) }),
    ...(viewport.isContinuous.value
      ? { "+": zoomIn, "=": zoomIn, "-": () => viewport.stepZoom(-1), "0": () => viewport.setZoom(undefined) }
      : { PageUp: turn(-1), PageDown: turn(1) }),
  };
  const action = actions[event.key];
  action?.();
  return action !== undefined;
}
