import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Icon } from "../components/icon.tsx";
import type { Session } from "../state/session.ts";
import type { Entry, Row } from "./outline.ts";
import { targetOf } from "./spots.ts";
import { VirtualList } from "./virtual-list.tsx";

const ROW_HEIGHT = 44;
const MAX_INDENTS = 6;

export function OutlineTree({ session }: { session: Session }): JSX.Element {
  const { reading } = session;
  const { outline, links } = reading;
  const [rows, current, expanded] = [outline.rows.value, outline.current.value, outline.expanded.value];
  const cursor = useSignal<Entry | undefined>(undefined);
  useLayoutEffect(() => {
    cursor.value = current;
  }, [cursor, current]);
  const active = Math.max(
    0,
    rows.findIndex(({ entry }) => entry === cursor.value),
  );
  const moveTo = (row: Row | undefined): void => {
    if (row) cursor.value = row.entry;
  };
  const pick = (index: number): void => {
    const entry = rows[index]?.entry;
    if (!entry) return;
    const target = targetOf(entry);
    cursor.value = entry;
    if (!target) outline.toggle(entry);
    else {
      // An entry's title says nothing sure of the address behind it.
      if ("url" in target) links.offer(target.url);
      else void links.follow(target);
      reading.makeRoom();
    }
  };
  const onKey = (key: string): boolean => {
    const row = rows[active];
    if (!row || (key !== "ArrowLeft" && key !== "ArrowRight")) return false;
    const isOpen = expanded.has(row.entry);
    if (isOpen === (key === "ArrowLeft")) outline.toggle(row.entry);
    else moveTo(isOpen ? rows[active + 1] : row.parent);
    return true;
  };
  const list = { count: rows.length, rowHeight: ROW_HEIGHT, active, onKey, onPick: pick };
  return (
    <VirtualList {...list} role="tree" label="Outline" onMove={(index) => moveTo(rows[index])}>
      {(index, attributes) => {
        const { entry, level, position, siblings } = rows[index] as Row;
        const hasItems = entry.items.length > 0;
        const fold = (event: Event): void => {
          event.stopPropagation();
          cursor.value = entry;
          outline.toggle(entry);
        };
        return (
          // biome-ignore lint/a11y/useFocusableInteractive: the tree has the focus, and names its active item.
          <div
            {...attributes}
            key={index}
            role="treeitem"
            title={entry.title}
            aria-level={level}
            aria-posinset={position}
            aria-setsize={siblings}
            aria-expanded={hasItems ? expanded.has(entry) : undefined}
            aria-selected={entry === current}
          >
            <span
              class="fold"
              style={{ "--indent": Math.min(level - 1, MAX_INDENTS) }}
              {...(hasItems && { onClick: fold })}
            >
              {hasItems && <Icon name="next" />}
            </span>
            <span class="entry-title" dir="auto">
              {entry.title.trim() || "Untitled"}
            </span>
            <EntryPage session={session} entry={entry} />
          </div>
        );
      }}
    </VirtualList>
  );
}

function EntryPage({ session: { reading }, entry }: { session: Session; entry: Entry }): JSX.Element {
  const found = useSignal<{ entry: Entry; page: number } | undefined>(undefined);
  useEffect(() => {
    let isWanted = true;
    void reading.outline.placeOf(entry).then((place) => {
      if (place && isWanted) found.value = { entry, page: place.page };
    });
    return () => {
      isWanted = false;
    };
  }, [reading, entry, found]);
  return <span class="entry-page">{found.value?.entry === entry && reading.labelOf(found.value.page)}</span>;
}
