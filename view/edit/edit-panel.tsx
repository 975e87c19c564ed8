import type { JSX } from "preact";
import { Button } from "../components/button.tsx";
import { Choice } from "../components/fields.tsx";
import type { Session } from "../state/session.ts";
import { AnnotateTab } from "./annotate-tab.tsx";
import { focusPanel } from "./controls.tsx";
import type { EditQueue, Refusal } from "./edit-queue.ts";
import { FileTab } from "./file-tab.tsx";
import { TABS } from "./page-editor.ts";
import { PagesTab } from "./pages-tab.tsx";
import "./panel.css";

const REDO = { path: "M13 4l3.5 3.5L13 11M16.5 7.5H8a4.25 4.25 0 0 0 0 8.5h4" };
const BODIES = { Annotate: AnnotateTab, Pages: PagesTab, File: FileTab };

export function EditPanel({ session }: { session: Session }): JSX.Element {
  const { editor } = session;
  const { queue, tab, annotator } = editor;
  const Body = BODIES[tab.value];
  const refusal = queue.refusal.value;
  const hasOptions = annotator.tool.value !== "select" || annotator.selected.value !== undefined;
  const showTools = (): void => {
    focusPanel();
    annotator.pick("select");
  };
  return (
    <section id="panel" class="panel edit-panel" aria-label="Mark up" tabIndex={-1} data-options={hasOptions}>
      <div class="edit-row edit-head">
        <Button class="all-tools" label="All tools" icon="previous" onPress={showTools} />
        <div class="choices" role="radiogroup" aria-label="What to edit">
          {TABS.map((name) => (
            <Choice
              key={name}
              group="edit-tab"
              label={name}
              checked={tab.value === name}
              onChoose={() => {
                tab.value = name;
              }}
            />
          ))}
        </div>
        <Button
          look="icon"
          label="Undo"
          icon="undo"
          disabled={!editor.canUndo.value}
          onPress={() => editor.revert("undo")}
        />
        <Button
          look="icon"
          label="Redo"
          icon={REDO}
          disabled={!queue.canRedo.value}
          onPress={() => editor.revert("redo")}
        />
      </div>
      {refusal && <RefusalNotice queue={queue} refusal={refusal} />}
      <div class="edit-body">
        <Body session={session} />
      </div>
    </section>
  );
}

function RefusalNotice({ queue, refusal }: { queue: EditQueue; refusal: Refusal }): JSX.Element {
  const answer = (act: () => void) => (): void => {
    focusPanel();
    act();
  };
  return (
    <div class="edit-refusal" data-keeps-revision>
      <p role="alert">
        <strong>{refusal.breaksSignature ? "This PDF is digitally signed." : "Not saved."}</strong>{" "}
        {refusal.breaksSignature
          ? "This change breaks the signature. The signed original stays in the history."
          : refusal.reason}
      </p>
      <div class="edit-row">
        {refusal.breaksSignature ? (
          <Button look="primary" label="Break the signature" onPress={answer(() => queue.breakSignature())} />
        ) : (
          <Button look="primary" label="Try again" onPress={answer(() => queue.retry())} />
        )}
        <Button label="Discard" onPress={answer(() => queue.discard())} />
      </div>
    </div>
  );
}
