import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mmToPoints } from "../../shared/lengths.ts";
import { SIDES } from "../../shared/paper.ts";
import { EditLayer } from "../edit/edit-layer.tsx";
import { ChangeLayer } from "../history/change-layer.tsx";
import type { PageBox } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";

/** Holds an element that was made outside Preact. */
function Slot({ element }: { element: Element | undefined }): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(...(element ? [element] : [])), [element]);
  return <div ref={holder} class="layer" />;
}

export function Page({ session, box }: { session: Session; box: PageBox }): JSX.Element {
  const { page, width, height, top, scale } = box;
  const surface = session.painter.surfaces.value.get(page);
  return (
    <section
      class="page"
      aria-label={`Page ${page}`}
      data-page={page}
      data-revision={surface && (surface.edition.reader ? surface.edition.revision : "draft")}
      style={{ width: `${width}px`, height: `${height}px`, "--top": `${top}px`, "--total-scale-factor": scale }}
    >
      <Slot element={surface?.image} />
      <Slot element={surface?.text} />
      <ChangeLayer session={session} box={box} />
      <EditLayer session={session} box={box} />
      <MarginGuide session={session} scale={scale} />
      <FindingOutline session={session} box={box} />
    </section>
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
  const { x, y, width, height } = finding.box;
  const px = (points: number): string => `${points * scale}px`;
  return (
    <div
      class="finding-outline"
      data-severity={finding.severity}
      style={{ left: px(x), top: px(y), width: px(width), height: px(height) }}
    />
  );
}
