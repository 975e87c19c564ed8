import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { plural } from "../../shared/wording.ts";
import { COLUMNS, type Link, type Section } from "../data/layout.ts";
import { rootPlace } from "../data/places.ts";
import { textsIn } from "../data/tree.ts";
import type { Session } from "../state/session.ts";
import { UndoButtons } from "./adjust-panel.tsx";
import { Button } from "./button.tsx";
import { DataProblem } from "./data-field.tsx";
import { DataSection } from "./data-section.tsx";

/** As in data.css: a row with its gap, and a section's head and foot together. */
const ROW_PX = 50;
const BARS_PX = 92;
const FULLSCREEN_ROWS = 36;

/** Fullscreen scrolls through every section. Inline shows a list of them, then one at a time, in pages. */
export function DataPanel({ session }: { session: Session }): JSX.Element {
  const { form } = session;
  const { editor } = form;
  const body = useRef<HTMLDivElement>(null);
  const height = useSignal(0);
  const wantsFocus = form.wantsFocus.value;
  const failure = editor.failure.value;
  const [stray] = form.strays.value;
  const [problem] = editor.problems.value;

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => (height.value = entry?.contentRect.height ?? 0));
    if (body.current) observer.observe(body.current);
    return () => observer.disconnect();
  }, [height]);
  useLayoutEffect(() => {
    if (!wantsFocus) return;
    body.current?.querySelector<HTMLElement>(wantsFocus)?.focus();
    form.wantsFocus.value = undefined;
  }, [form, wantsFocus]);

  return (
    <section id="panel" class="panel data-panel" aria-label="Data">
      {stray && <DataProblem session={session} edit={stray} isStray />}
      {failure && (
        <div class="cell problem">
          <p role="alert">The data could not be read. {failure}</p>
          <Button look="outlined" label="Try again" onPress={() => editor.load()} />
        </div>
      )}
      <div ref={body} class="data-body" aria-busy={!editor.snapshot.value && !failure}>
        <Sections session={session} inlineRows={(height.value - BARS_PX) / ROW_PX} />
      </div>
      <div class="panel-actions">
        <UndoButtons adjuster={session.adjuster} onReset={() => editor.discard()} />
        {problem && !stray && (
          <Button
            look="shrinks"
            class="unsaved"
            icon="error"
            label={`${editor.problems.value.length} not saved`}
            onPress={() => form.show(problem.place)}
          />
        )}
      </div>
    </section>
  );
}

function Sections({ session, inlineRows }: { session: Session; inlineRows: number }): JSX.Element | null {
  const { form } = session;
  const sections = form.sections.value;
  const [first, second] = sections;
  if (!first) return form.editor.snapshot.value ? <p>This document has no fields.</p> : null;
  if (session.viewport.isContinuous.value) {
    return (
      <>
        {sections.map((section) => (
          <DataSection key={section.heading.key} session={session} section={section} rowsPerPage={FULLSCREEN_ROWS} />
        ))}
      </>
    );
  }
  const open = second ? sections.find(({ heading }) => heading.place.key === form.openSection.value) : first;
  const section = open ?? menuOf(first, sections);
  const back = open && second && (
    <Button look="icon" label="All sections" icon="previous" onPress={() => form.open(undefined)} />
  );
  return (
    <DataSection key={section.heading.key} session={session} section={section} rowsPerPage={inlineRows} lead={back} />
  );
}

function menuOf({ heading }: Section, sections: readonly Section[]): Section {
  const group = { ...rootPlace({}), key: ":menu", label: "Choose what to edit" };
  const cells = sections.map(({ heading: { place }, cells: parts, tree }): Link => {
    const values = parts.flatMap((part) =>
      part.type === "field" && part.value !== undefined ? textsIn(part.value) : [],
    );
    const count = place.schema.type === "array" && tree?.children.size;
    const hint = count ? plural(count, "item") : values.slice(0, 3).join(", ") || "Empty";
    return { type: "link", key: `${place.key}:link`, place, group, hint, columns: COLUMNS / 2, rows: 1 };
  });
  return { heading: { ...heading, key: group.key, place: group, hiddenCount: 0 }, cells, tree: undefined };
}
