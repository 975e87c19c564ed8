import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { PdfReader } from "../pdf/pdf-reader.ts";
import { boxStyle, type PageBox } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";
import { readSpots, type Spot } from "./spots.ts";

interface LayerProps {
  session: Session;
  box: PageBox;
}

/** The search's matches, and a selection that the browser no longer paints. */
export function Highlights({ session, box: { page, scale } }: LayerProps): JSX.Element | null {
  const { search } = session.reading;
  // A draft's text is not where the revision's is.
  if (!session.painter.edition.value?.reader) return null;
  const selected = session.selector.isDetached.value ? session.selection.value?.parts : undefined;
  const marks = [
    ...(search.byPage.value.get(page) ?? []).map((match) => ({
      kind: match === search.current.value ? "match current" : "match",
      boxes: match.boxes,
    })),
    { kind: "selected", boxes: selected?.find((part) => part.page === page)?.boxes ?? [] },
  ];
  return (
    <div class="highlights">
      {marks.flatMap(({ kind, boxes }, mark) =>
        boxes.map((box, line) => <div key={`${mark} ${line}`} class={kind} style={boxStyle(box, scale)} />),
      )}
    </div>
  );
}

function nameOf(spot: Spot): string {
  if ("attachment" in spot) return `Save ${spot.attachment.name}`;
  if ("target" in spot) return "url" in spot.target ? spot.target.url : spot.name || "A place in this document";
  return spot.comments.map(({ author, text }) => `Note${author && ` by ${author}`}: ${text}`).join(" ");
}

/** Links, notes and attached files. No address is put in an `href`, so nothing but `Links` can follow one. */
export function Spots({ session, box: { page, scale } }: LayerProps): JSX.Element | null {
  const { reading, viewport, painter, panels } = session;
  const { links } = reading;
  const surface = painter.surfaces.value.get(page);
  // The picture comes first.
  const reader = surface?.text && surface.edition.reader === reading.reader.value ? reading.reader.value : undefined;
  const found = useSignal<{ reader: PdfReader; spots: Spot[] } | undefined>(undefined);
  useEffect(() => {
    const size = viewport.pageSizes.peek()[page - 1];
    if (!size) return;
    reader
      ?.ask((pdf) => readSpots(pdf, page, size))
      .then((spots) => {
        found.value = { reader, spots };
      }, console.warn);
  }, [reader, page, viewport, found]);
  if (!reader || found.value?.reader !== reader || panels.open.value === "edit") return null;
  return (
    <div>
      {found.value.spots.map((spot, index) => (
        <span
          key={index}
          class="spot"
          style={boxStyle(spot.box, scale)}
          {...{
            role: "target" in spot ? "link" : "button",
            "aria-label": nameOf(spot),
            tabIndex: 0,
            onPointerEnter: (event: PointerEvent) =>
              event.pointerType === "mouse" && !event.buttons && links.preview(spot),
            onPointerLeave: () => links.preview(undefined),
            onFocus: () => links.preview(spot),
            onBlur: () => links.preview(undefined),
            onClick: (event: MouseEvent) => {
              // A drag that began here selected text.
              if (getSelection()?.isCollapsed) links.press(spot, (event as PointerEvent).pointerType === "mouse");
            },
            onKeyDown: (event: KeyboardEvent) => {
              if (event.key !== "Enter" && (event.key !== " " || "target" in spot)) return;
              event.preventDefault();
              links.press(spot, true);
            },
          }}
        />
      ))}
    </div>
  );
}
