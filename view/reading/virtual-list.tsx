import { useSignal } from "@preact/signals";
import type { HTMLAttributes, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { useMeasured } from "../components/hooks.ts";
import { clamp } from "../state/page-layout.ts";

interface VirtualListProps {
  role: "listbox" | "tree";
  label: string;
  count: number;
  rowHeight: number;
  /** With this, a row holds as many items as fit. */
  minItemWidth?: number;
  /** The item that the keyboard is on. It is scrolled into view when it changes. */
  active: number;
  onMove(index: number): void;
  onPick(index: number): void;
  /** True if it dealt with the key. */
  onKey?(key: string): boolean;
  children(index: number, attributes: HTMLAttributes<HTMLDivElement>): JSX.Element;
}

/** A list of any length that holds only the items in sight, and is one stop for the keyboard. */
export function VirtualList(props: VirtualListProps): JSX.Element {
  const { role, label, count, rowHeight, minItemWidth = Infinity, active, onMove, onPick, onKey, children } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSignal({ width: 0, height: 0 });
  const firstRow = useSignal(0);
  useMeasured(scroller, size);
  const columns = Math.max(1, Math.floor(size.value.width / minItemWidth));
  const rowsInSight = Math.ceil(size.value.height / rowHeight);
  const topOf = (index: number): number => Math.floor(index / columns) * rowHeight;
  const isMeasured = size.value.width > 0;
  const activeTop = topOf(active);
  useLayoutEffect(() => {
    const list = scroller.current;
    if (!list || !isMeasured) return;
    const room = list.clientHeight - rowHeight;
    const nearest = clamp(list.scrollTop, activeTop - room, activeTop);
    // A step scrolls just enough; a leap shows what lies on both sides.
    list.scrollTop = Math.abs(nearest - list.scrollTop) > 2 * rowHeight ? activeTop - room / 2 : nearest;
    firstRow.value = Math.floor(list.scrollTop / rowHeight);
  }, [activeTop, rowHeight, firstRow, isMeasured]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const screen = Math.max(1, rowsInSight - 1) * columns;
    const steps: Record<string, number> = {
      ...{ ArrowUp: -columns, ArrowDown: columns, PageUp: -screen, PageDown: screen, Home: -count, End: count },
      ...(role === "listbox" && { ArrowLeft: -1, ArrowRight: 1 }),
    };
    const step = steps[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (step) onMove(clamp(active + step, 0, count - 1));
    else if (event.key === "Enter" || event.key === " ") onPick(active);
    else if (!onKey?.(event.key)) return;
    event.preventDefault();
  };

  const inSight = Array.from({ length: (rowsInSight + 2) * columns }, (_, at) => firstRow.value * columns + at);
  const shown = [...new Set([...inSight, active])].filter((index) => index < count).sort((a, b) => a - b);
  return (
    <div
      ref={scroller}
      {...{ role, tabIndex: 0, onKeyDown, "aria-label": label, "aria-activedescendant": `${id}-${active}` }}
      class="virtual-list"
      style={{ "--length": `${Math.ceil(count / columns) * rowHeight}px` }}
      onScroll={(event) => {
        firstRow.value = Math.floor(event.currentTarget.scrollTop / rowHeight);
      }}
    >
      {shown.map((index) =>
        children(index, {
          id: `${id}-${index}`,
          class: index === active ? "item active" : "item",
          style: {
            top: `${topOf(index)}px`,
            left: `${((index % columns) * 100) / columns}%`,
            width: `${100 / columns}%`,
            height: `${rowHeight}px`,
          },
          onClick: () => onPick(index),
        }),
      )}
    </div>
  );
}
