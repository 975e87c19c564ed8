import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mmToPoints } from "../../shared/lengths.ts";
import { SIDES } from "../../shared/paper.ts";
import { EditLayer } from "../edit/edit-layer.tsx";
import { ChangeLayer } from "../history/change-layer.tsx";
import { Highlights, Spots } from "../reading/reading-layers.tsx";
import { useTextLayer } from "../reading/use-text-layer.ts";
import { boxStyle, type PageBox } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";

/** Holds an element that was made outside Preact. */
function Slot({ element }: { element: Element | undefined }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(...(element ? [element] : [])), [element]);
  return <div ref={holder} class="layer" />;
}

/** Every layer lies in the one element that the viewer turns, so none of them needs to know of that. */
export function Page({ session, box, top }: { session: Session; box: PageBox; top: number }): JSX.Element {
  const { page, width, height, outer, scale } = box;
  const surface = session.painter.surfaces.value.get(page);
  const text = useTextLayer(session, page);
  const turns = session.viewport.turns.value;
  return (
    <div class="page-slot" style={{ width: `${outer.width}px`, height: `${outer.height}px`, "--top": `${top}px` }}>
      <section
        class="page"
        aria-label={`Page ${page}`}
        data-page={page}
        data-turns={turns}
        data-revision={surface && (surface.edition.reader ? surface.edition.revision : "draft")}
        style={{ width: `${width}px`, height: `${height}px`, "--total-scale-factor": scale }}
      >
        <Slot element={surface?.image} />
        <Slot element={text} />
        <Highlights session={session} box={box} />
        <Spots session={session} box={box} />
        <ChangeLayer session={session} box={box} />
        <EditLayer session={session} box={box} />
        <MarginGuide session={session} scale={scale} />
        <FindingOutline session={session} box={box} />
        <AmountOutline session={session} box={box} />
      </section>
    </div>
  );
}

/** Follows the slider at once, ahead of the server's draft. */
function MarginGuide({ session: { adjuster }, scale }: { session: Session; scale: number }): JSX.Element | null {
  const setup = adjuster.setup.value;
  if (!setup || !adjuster.isMovingMargins.value) return null;
  const inset = SIDES.map((side) => `${mmToPoints(setup.margins[side]) * scale}px`).join(" ");
  return <div class="margin-guide" style={{ inset }} />;
}

function FindingOutline({ session, box: { page, scale } }: { session: Session; box: PageBox }): JSX.Element | null {
  const finding = session.panels.selected.value;
  if (finding?.page !== page) return null;
  return <div class="finding-outline" data-severity={finding.severity} style={boxStyle(finding.box, scale)} />;
}

function AmountOutline({ session, box: { page, scale } }: { session: Session; box: PageBox }): JSX.Element | null {
  const mark = session.received.mark.value;
  return mark?.page === page ? <div class="finding-outline invoice-mark" style={boxStyle(mark.box, scale)} /> : null;
}
