import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Size } from "../../shared/paper.ts";

/** Runs `listen` with the mounted element, and aborts its signal when the element goes or an input changes. */
export function useListeners<Target>(
  ref: RefObject<Target | null>,
  listen: (element: Target, signal: AbortSignal) => void,
  inputs: unknown[],
): void {
  useLayoutEffect(() => {
    const stop = new AbortController();
    if (ref.current) listen(ref.current, stop.signal);
    return () => stop.abort();
  }, inputs);
}

/** Keeps `size` at the element's inner size. */
export function useMeasured(ref: RefObject<HTMLElement | null>, size: { value: Size }): void {
  useListeners(
    ref,
    (element, signal) => {
      const measure = (): void => {
        const { clientWidth: width, clientHeight: height } = element;
        // A hidden frame has no size, and pages drawn for that would have to be drawn again.
        if (width > 0 && (width !== size.value.width || height !== size.value.height)) size.value = { width, height };
      };
      const observer = new ResizeObserver(measure);
      observer.observe(element);
      measure();
      signal.addEventListener("abort", () => observer.disconnect());
    },
    [size],
  );
}
