import { create } from "../dom.ts";

const MAX_SIZE_VMIN = 26;

/** Faint text across every page, in a shadow tree that the document's CSS cannot reach. */
export function addWatermark(text: string): void {
  const host = create(
    "galley-watermark",
    "all: initial; position: fixed; inset: 0; z-index: 2147483647; overflow: hidden",
  );
  const mark = create(
    "div",
    `position: absolute; top: 50%; left: 50%; transform: translate(-50%, -50%) rotate(-40deg); white-space: nowrap;
    font: bold 100px sans-serif; color: rgb(128 128 128 / 0.22); unicode-bidi: plaintext`,
    text,
  );
  host.attachShadow({ mode: "closed" }).append(mark);
  document.documentElement.append(host);
  // As long as the page is wide.
  mark.style.fontSize = `${Math.min(MAX_SIZE_VMIN, (100 * 100) / mark.offsetWidth)}vmin`;
}
