import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Button } from "../components/button.tsx";
import { Choice } from "../components/fields.tsx";
import type { Session } from "../state/session.ts";
import { AnnotateTab } from "./annotate-tab.tsx";
import { focusPanel, TextField } from "./controls.tsx";
import type { Refusal } from "./edit-queue.ts";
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
      {refusal && <RefusalNotice session={session} refusal={refusal} />}
      <div class="edit-body">
        <Body session={session} />
      </div>
    </section>
  );
}

function RefusalNotice({ session, refusal }: { session: Session; refusal: Refusal }): JSX.Element {
  const { queue } = session.editor;
  const password = useSignal("");
  const goOn = (): void => {
    focusPanel();
    if (password.value) session.tools.password.value = password.value;
    if (refusal.needs === "consent") queue.breakSignature();
    else queue.retry();
  };
  const discard = (): void => {
    focusPanel();
    queue.discard();
  };
  return (
    <div class="edit-refusal" data-keeps-revision>
      <p role="alert">
        <strong>Not saved.</strong> {refusal.reason}
      </p>
      {refusal.needs === "password" && (
        <div class="edit-row">
          <TextField label="Owner password" text={password} maxLength={1000} isSecret onEnter={goOn} />
        </div>
      )}
      <div class="edit-row">
        <Button
          look="primary"
          label={refusal.needs === "consent" ? "Break the signature" : "Try again"}
          onPress={goOn}
        />
        <Button label="Discard" onPress={discard} />
      </div>
    </div>
  );
}
