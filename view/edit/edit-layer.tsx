import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { areaOf } from "../../shared/boxes.ts";
import type { PageBox } from "../state/page-layout.ts";
import type { Session } from "../state/session.ts";
import { AnnotationFrame } from "./annotation-frame.tsx";
import { DrawingSurface } from "./drawing-surface.tsx";
import { FieldInputs } from "./field-inputs.tsx";
import type { Point } from "./geometry.ts";
import { Sketch } from "./sketch.tsx";
import { TextBox } from "./text-box.tsx";
import { isMarkup, isPlaced, TOOLS } from "./tools.ts";
import "./layer.css";
import "./field-inputs.css";

/** All that editing lays over a page. It has no box of its own, so that a highlight can blend with the paper. */
export function EditLayer({ session, box }: { session: Session; box: PageBox }): JSX.Element | null {
  const { editor, viewport, panels } = session;
  const { annotator, filler } = editor;
  const { page, scale } = box;
  const sheet = useRef<SVGSVGElement>(null);
  const size = viewport.pageSizes.value[page - 1];
  const drawn = session.painter.surfaces.value.get(page)?.edition.revision;
  if (!size || panels.isFinal.value || session.revisions.isEarlier.value) return null;

  const tool = annotator.tool.value;
  const marks = editor.marks.pages.value.get(page);
  const draft = annotator.draft.value;
  const sketches = annotator
    .sketchesOn(page, drawn ?? Infinity)
    .filter((one) => !draft?.typing || one !== draft.operation);
  const selects = editor.isAnnotating.value && tool === "select";
  const draws = tool !== "select" && !isMarkup(tool);
  // The larger lie below, so that each can be reached.
  const annotations = selects ? annotator.annotationsOn(page) : [];
  const stored = new Map(marks?.annotations.map(({ id, box }) => [id, areaOf(box)]));
  annotations.sort((a, b) => (stored.get(b.id) ?? 0) - (stored.get(a.id) ?? 0));
  const preview = (points: Point[]): JSX.Element | undefined => {
    const operation = annotator.preview(page, points);
    return operation && <Sketch operation={operation} />;
  };
  const fills = marks && session.revisions.summary.value?.field_count && panels.open.value !== "history";
  return (
    <div
      class="edit-layer"
      style={{ "--point": `${scale}px` }}
      data-tool={tool}
      data-unfinished={draft?.page === page || undefined}
    >
      {(selects || sketches.length > 0) && (
        <svg ref={sheet} class="sketches" viewBox={`0 0 ${size.width} ${size.height}`} aria-hidden="true">
          {sketches.map((operation) => (
            <Sketch key={operation} operation={operation} />
          ))}
        </svg>
      )}
      {fills ? <FieldInputs filler={filler} page={page} marks={marks} drawn={drawn ?? 0} /> : null}
      {annotations.map((annotation) => (
        <AnnotationFrame key={annotation.id} {...{ annotator, annotation, sheet }} pageSize={size} />
      ))}
      {draws && (
        <DrawingSurface
          label={`${TOOLS[tool].label} on page ${page}`}
          size={size}
          clicks={isPlaced(tool)}
          isInTabOrder={page === viewport.page.value}
          preview={preview}
          onStart={() => annotator.hold()}
          onStroke={(points) => annotator.draw(page, points)}
        />
      )}
      {draft?.typing && draft.page === page && (
        <TextBox key={draft.typing} annotator={annotator} pageSize={size} scale={scale} />
      )}
    </div>
  );
}
