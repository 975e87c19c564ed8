import type { JSX } from "preact";
import { Button } from "../components/button.tsx";
import { Icon } from "../components/icon.tsx";
import { clamp, turnSize } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";
import { OutlineTree } from "./outline-tree.tsx";
import type { SidebarTab } from "./reading.ts";
import { Thumbnail } from "./thumbnail.tsx";
import { VirtualList } from "./virtual-list.tsx";
import "./sidebar.css";

const TABS: readonly SidebarTab[] = ["Pages", "Outline", "Attachments"];
const THUMBNAIL = { cellWidth: 116, width: 100, minHeight: 56, maxHeight: 140, labelHeight: 42 };

export function Sidebar({ session, tab }: { session: Session; tab: SidebarTab }): JSX.Element {
  const choose = (next: SidebarTab): void => {
    session.reading.tab.value = next;
    document.getElementById(`tab-${next}`)?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step) choose(TABS.at((TABS.indexOf(tab) + step) % TABS.length) ?? tab);
  };
  const Content = { Pages: PageList, Outline: OutlineTab, Attachments: AttachmentList }[tab];
  return (
    <nav id="sidebar" class="sidebar" aria-label="Sidebar" data-covers={session.reading.coversPages.value}>
      <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
        {TABS.map((name) => (
          <button
            key={name}
            id={`tab-${name}`}
            type="button"
            role="tab"
            tabIndex={name === tab ? 0 : -1}
            aria-selected={name === tab}
            onClick={() => choose(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="tab-panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <Content session={session} />
      </div>
    </nav>
  );
}

function PageList({ session }: { session: Session }): JSX.Element {
  const { viewport, reading } = session;
  const [count, current, turns] = [viewport.pageCount.value, viewport.page.value, viewport.turns.value];
  // Rows are all of one height, which suits the shape of a page in the middle: a cover may be the odd one out.
  const shape = turnSize(viewport.pageSizes.value[count >> 1] ?? { width: 1, height: 1 }, turns);
  const height = clamp((THUMBNAIL.width * shape.height) / shape.width, THUMBNAIL.minHeight, THUMBNAIL.maxHeight);
  return (
    <VirtualList
      role="listbox"
      label="Thumbnails"
      count={count}
      rowHeight={Math.round(height) + THUMBNAIL.labelHeight}
      minItemWidth={THUMBNAIL.cellWidth}
      active={current - 1}
      onMove={(index) => viewport.goTo(index + 1)}
      onPick={(index) => {
        viewport.goTo(index + 1);
        reading.makeRoom();
      }}
    >
      {(index, attributes) => (
        // biome-ignore lint/a11y/useFocusableInteractive: the list has the focus, and names its active item.
        <div
          {...attributes}
          key={index}
          role="option"
          aria-posinset={index + 1}
          aria-setsize={count}
          aria-selected={index + 1 === current}
        >
          <Thumbnail session={session} page={index + 1} turns={turns} />
          <bdi>{reading.labelOf(index + 1)}</bdi>
        </div>
      )}
    </VirtualList>
  );
}

function cannotRead({ painter }: Session): boolean {
  return painter.edition.value?.reader?.state.value === "closed";
}

function OutlineTab({ session }: { session: Session }): JSX.Element {
  const entries = session.reading.outline.entries.value;
  if (entries === "failed" || cannotRead(session)) return <p class="empty">The outline could not be read.</p>;
  if (!entries) return <p class="empty">Reading the outline…</p>;
  return entries.length > 0 ? <OutlineTree session={session} /> : <p class="empty">This PDF has no outline.</p>;
}

function AttachmentList({ session }: { session: Session }): JSX.Element {
  const { reading } = session;
  const { attachments } = reading;
  const progress = cannotRead(session) ? "failed" : attachments.progress.value;
  const files = attachments.files.value;
  const seen = progress === "resting" ? attachments.pagesSeen.value : 0;
  const hasMore = progress === "resting" && seen < session.viewport.pageCount.value;
  const remark = {
    running: "Looking for attachments…",
    failed: "Some attachments could not be listed.",
    resting: hasMore ? `Pages after page ${seen} may hold more.` : files.length === 0 && "This PDF has no attachments.",
  }[progress];
  return (
    <div class="attachments">
      {files.map((file, index) => (
        <button
          key={index}
          type="button"
          class="attachment"
          title={file.name}
          onClick={() => void attachments.save(file).then(() => session.notices.shown.value && reading.makeRoom())}
        >
          <span>
            <span class="unseen">Save </span>
            <bdi>{file.name}</bdi>
            <small>
              {[file.page && `Page ${reading.labelOf(file.page)}`, file.description].filter(Boolean).join(" · ")}
            </small>
          </span>
          <Icon name="download" />
        </button>
      ))}
      {remark && <p class="empty">{remark}</p>}
      {hasMore && <Button look="outlined" label="Look further" onPress={() => attachments.lookFurther()} />}
    </div>
  );
}
