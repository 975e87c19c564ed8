// The only code of Galley's that runs among the document's own scripts.
declare global {
  interface Window {
    /** The document's signal: false or a pending promise while it is still drawing. */
    galleyReady?: unknown;
    isGalleyReady(): Promise<boolean>;
  }
}

/** Nothing scrolls on paper, so whatever waits to be scrolled into view is in view from the start. */
function bringAllIntoView(): void {
  window.IntersectionObserver = class extends IntersectionObserver {
    constructor(callback: IntersectionObserverCallback, options?: IntersectionObserverInit) {
      super(callback, { ...options, rootMargin: "1000000px" });
    }
  };
}

/** WebGL clears its picture once it has been shown, which is before it is printed. */
function keepDrawings(): void {
  HTMLCanvasElement.prototype.getContext = new Proxy(HTMLCanvasElement.prototype.getContext, {
    apply: (getContext, canvas, [type, options]) =>
      Reflect.apply(getContext, canvas, [type, { ...options, preserveDrawingBuffer: true }]),
  });
}

/** Galley refuses a navigation's request, but one to `about:blank` makes none. */
function stayOnThePage(): void {
  navigation.addEventListener("navigate", (event) => event.destination.sameDocument || event.preventDefault());
}

async function isReady(): Promise<boolean> {
  if (window.galleyReady === false) return false;
  // A promise that has settled wins the race against a plain value after it.
  return (await Promise.race([window.galleyReady, isReady])) !== isReady;
}

export function installScriptHooks(): void {
  bringAllIntoView();
  keepDrawings();
  if (window === top) stayOnThePage();
  window.isGalleyReady = isReady;
  // The document hears `beforeprint` once, under its deadline, rather than at each of several prints.
  for (const type of ["beforeprint", "afterprint"]) {
    addEventListener(type, (event) => event.isTrusted && event.stopImmediatePropagation(), true);
  }
}
