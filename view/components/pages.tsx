import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../state/session.ts";
import type { Viewport } from "../state/viewport.ts";
import { Page } from "./page.tsx";

const ZOOM_PER_WHEEL_PIXEL = 0.003;

/** Inline, the current page alone. In fullscreen, a strip as tall as every page that holds only the nearby ones. */
export function Pages({ session }: { session: Session }): JSX.Element {
  const { viewport } = session;
  const pane = useRef<HTMLElement>(null);
  const isContinuous = viewport.isContinuous.value;
  const boxes = viewport.boxes.value;
  const { width, height } = viewport.extent.value;
  const shown = isContinuous ? viewport.nearby.value.toSorted((a, b) => a - b) : viewport.visible.value;
  useMeasuredPane(pane, viewport);
  useKeptPlace(pane, viewport);

  return (
    <section
      ref={pane}
      class="pages"
      aria-label="Document"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls and turns pages by keyboard.
      tabIndex={0}
      onScroll={(event) => isContinuous && viewport.scrolledTo(event.currentTarget.scrollTop)}
      onKeyDown={(event) => runKey(event, viewport) && event.preventDefault()}
      onWheel={isContinuous ? (event) => zoomByWheel(event, viewport) : undefined}
    >
      {boxes.length === 0 ? (
        <div class="skeleton" />
      ) : (
        <div class="strip" style={isContinuous ? { width: `${width}px`, height: `${height}px` } : undefined}>
          {shown.map((page) => {
            const box = boxes[page - 1];
            return box && <Page key={page} session={session} box={box} />;
          })}
        </div>
      )}
    </section>
  );
}

function useMeasuredPane(pane: RefObject<HTMLElement | null>, viewport: Viewport): void {
  useLayoutEffect(() => {
    const element = pane.current;
    if (!element) return;
    const measure = (): void => {
      const { clientWidth: width, clientHeight: height } = element;
      const known = viewport.pane.peek();
      // A hidden frame has no size, and pages drawn for that would have to be drawn again.
      if (width > 0 && (width !== known.width || height !== known.height)) viewport.pane.value = { width, height };
    };
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, [pane, viewport]);
}

/** Scrolls back to the same spot after a change of zoom, paper or mode, and to a new one after a jump. */
function useKeptPlace(pane: RefObject<HTMLElement | null>, viewport: Viewport): void {
  const { width } = viewport.extent.value;
  useLayoutEffect(() => {
    if (pane.current) pane.current.scrollTop = viewport.isContinuous.peek() ? viewport.scrollTop.peek() : 0;
  }, [pane, viewport, viewport.boxes.value, viewport.jumps.value]);
  useLayoutEffect(() => {
    if (pane.current) pane.current.scrollLeft = (width - pane.current.clientWidth) / 2;
  }, [pane, width]);
}

/** A pinch on a trackpad arrives as a wheel event with Ctrl held. */
function zoomByWheel(event: WheelEvent, viewport: Viewport): void {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  viewport.setZoom(viewport.zoom.value * Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL));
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
