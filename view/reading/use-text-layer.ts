import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Edition } from "../state/painter.ts";
import type { Session } from "../state/session.ts";

/**
 * A page's selectable text. A selection lives in its elements, so they stay for as long as the text is the same:
 * out of sight, and through a revision that only adds a mark.
 */
export function useTextLayer({ painter, selector }: Session, page: number): HTMLElement | undefined {
  const kept = useSignal<{ edition: Edition; text: HTMLElement } | undefined>(undefined);
  const edition = painter.edition.value;
  const surface = painter.surfaces.value.get(page);
  const drawn = surface?.edition === edition ? surface?.text : undefined;
  const isCurrent = kept.value?.edition === edition;
  // A page in the middle of a selection may have scrolled by without being drawn.
  const isMissing = !isCurrent && !surface && selector.heldPages.value.includes(page);
  useLayoutEffect(() => {
    const adopt = (text: HTMLElement | undefined): void => {
      const old = kept.value;
      if (!text || !edition || edition !== painter.edition.value || old?.edition === edition) return;
      const isSame = old?.text.isEqualNode(text);
      kept.value = { edition, text: old && isSame ? old.text : text };
      if (isSame || !selector.heldPages.value.includes(page)) return;
      if (old) selector.clear();
      else requestAnimationFrame(() => selector.read());
    };
    if (isMissing) painter.textOf(page).then(adopt, console.warn);
    else adopt(drawn);
  }, [painter, selector, page, kept, edition, drawn, isMissing]);
  // A draft has no text.
  return edition?.reader && (kept.value?.text ?? drawn);
}
