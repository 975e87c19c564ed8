import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/button.tsx";
import type { Session } from "../state/session.ts";

/** Inline nothing scrolls: the bars and the picked row take this much, and each other row so much more. */
const INLINE_PIXELS = { fixed: 350, row: 56 };

interface ListProps {
  session: Session;
  count: number;
  picked: number;
  row(index: number): ComponentChildren;
  after?: ComponentChildren;
}

/** All rows in fullscreen; inline, the few around the one that is picked. */
export function PagedList({ session, count, picked, row, after }: ListProps): JSX.Element {
  const { fullscreen, inlineHeight } = session.host.display.value;
  const rows = fullscreen
    ? count
    : 1 + Math.max(0, Math.floor((inlineHeight - INLINE_PIXELS.fixed) / INLINE_PIXELS.row));
  const first = picked - (picked % Math.max(1, rows));
  const body = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // Inline this would scroll the chat.
    if (fullscreen) body.current?.querySelector('[data-picked="true"]')?.scrollIntoView({ block: "nearest" });
  }, [fullscreen, picked]);
  return (
    <div ref={body} class="history-list">
      <ul>
        {Array.from({ length: Math.max(0, Math.min(rows, count - first)) }, (_, offset) => (
          <li key={first + offset} data-picked={first + offset === picked}>
            {row(first + offset)}
          </li>
        ))}
      </ul>
      {fullscreen && after}
    </div>
  );
}

interface StepsProps {
  labels: [string, string];
  index: number;
  count: number;
  onStep(index: number): void;
  children: ComponentChildren;
}

export function Steps({ labels: [previous, next], index, count, onStep, children }: StepsProps): JSX.Element {
  return (
    <div class="stepper">
      <Button look="icon" label={previous} icon="previous" disabled={index <= 0} onPress={() => onStep(index - 1)} />
      <span aria-live="polite">{children}</span>
      <Button look="icon" label={next} icon="next" disabled={index >= count - 1} onPress={() => onStep(index + 1)} />
    </div>
  );
}
