import { type Signal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Annotation } from "../../shared/marks.ts";
import { Button } from "../components/button.tsx";
import type { Session } from "../state/session.ts";
import { nameOf } from "./annotation-frame.tsx";
import type { Annotator } from "./annotator.ts";
import { focusPanel, Swatches, TextField } from "./controls.tsx";
import { PictureButton, PicturePreview, SignaturePad } from "./pictures.tsx";
import { isMarkup, type MarkupTool, TOOLS, type Tool } from "./tools.ts";

const STAMPS = ["Approved", "Draft", "Paid", "Confidential"];
const LINE_WIDTHS = [1, 2, 4, 8];
const FONT_SIZES = [9, 12, 16, 24];

export function AnnotateTab({ session }: { session: Session }): JSX.Element {
  const { editor } = session;
  const { annotator } = editor;
  const tool = annotator.tool.value;
  const selected = annotator.selected.value;
  if (tool === "signature" && !annotator.settings.value.picture) return <SignaturePad session={session} />;
  const pick = (picked: Tool): void => {
    annotator.pick(picked);
    if (isMarkup(picked)) editor.markSelection(picked);
  };
  return (
    <>
      <fieldset class="tool-grid" aria-label="Tools">
        {(Object.keys(TOOLS) as Tool[]).map((name) => (
          <Button
            key={name}
            look="icon"
            label={TOOLS[name].label}
            icon={TOOLS[name]}
            aria-pressed={name === tool}
            onPress={() => pick(name)}
          />
        ))}
      </fieldset>
      {selected ? (
        <SelectedOptions annotator={annotator} selected={selected} />
      ) : (
        <ToolOptions session={session} tool={tool} />
      )}
    </>
  );
}

function ToolOptions({ session, tool }: { session: Session; tool: Tool }): JSX.Element {
  const { annotator } = session.editor;
  const { color, picture } = annotator.settings.value;
  const isInColor = tool !== "select" && tool !== "image" && !(picture && "file" in picture.content);
  const hasLine = ["ink", "rectangle", "ellipse", "line", "arrow"].includes(tool);
  return (
    <>
      <p class="edit-hint" data-optional={isMarkup(tool) || tool === "stamp" || undefined}>
        <strong>{TOOLS[tool].label}</strong> {tool === "image" && !picture ? "Choose one first." : TOOLS[tool].hint}
      </p>
      {isInColor && (
        <div class="edit-row">
          <Swatches color={color} onColor={(chosen) => annotator.setColor(chosen)} />
          {hasLine && <SizeButton name="Line width" size={annotator.lineWidth} sizes={LINE_WIDTHS} />}
          {tool === "free_text" && <SizeButton name="Text size" size={annotator.fontSize} sizes={FONT_SIZES} />}
        </div>
      )}
      {isMarkup(tool) && <TextToMark session={session} tool={tool} />}
      {tool === "stamp" && <StampOptions stamp={annotator.stamp} />}
      {(tool === "image" || tool === "signature") && (
        <div class="edit-row">
          {picture && <PicturePreview picture={picture} color={color} />}
          {tool === "image" ? (
            <PictureButton session={session} tool={tool} label="Choose an image" />
          ) : (
            <Button look="outlined" label="Sign again" onPress={() => annotator.setPicture(tool, undefined)} />
          )}
        </div>
      )}
    </>
  );
}

/** Each press takes the next size. */
function SizeButton({ name, size, sizes }: { name: string; size: Signal<number>; sizes: number[] }): JSX.Element {
  const next = (): void => {
    size.value = sizes.find((candidate) => candidate > size.value) ?? Math.min(...sizes);
  };
  const label = `${size.value} pt`;
  return (
    <Button class="at-end" look="outlined" label={label} title={name} aria-label={`${name}: ${label}`} onPress={next} />
  );
}

function TextToMark({ session, tool }: { session: Session; tool: MarkupTool }): JSX.Element {
  const { editor } = session;
  const text = useSignal("");
  const mark = (): void => {
    if (text.value.trim()) editor.annotator.markText(tool, text.value);
    else editor.markSelection(tool);
  };
  const isReady = text.value.trim() || session.selection.value;
  return (
    <div class="edit-row">
      <TextField label="Words on this page" text={text} maxLength={5000} onEnter={mark} />
      <Button look="outlined" label="Mark" disabled={!isReady} onPress={mark} />
    </div>
  );
}

function StampOptions({ stamp }: { stamp: Signal<string> }): JSX.Element {
  const choose = (text: string) => (): void => {
    stamp.value = text;
  };
  return (
    <>
      <div class="edit-row stamps">
        {STAMPS.map((text) => (
          <Button key={text} label={text} aria-pressed={stamp.value === text} onPress={choose(text)} />
        ))}
      </div>
      <div class="edit-row">
        <TextField label="Stamp's text" text={stamp} maxLength={100} />
      </div>
    </>
  );
}

function SelectedOptions({ annotator, selected }: { annotator: Annotator; selected: Annotation }): JSX.Element {
  const { type, color, author, text } = selected;
  const remove = (): void => {
    focusPanel();
    annotator.remove(selected);
  };
  return (
    <>
      <p class="edit-hint">
        <strong>{nameOf(selected)}</strong> <bdi>{author && `by ${author}`}</bdi>
      </p>
      {type !== "image" && (
        <div class="edit-row">
          <Swatches color={color} onColor={(chosen) => annotator.setColor(chosen)} />
        </div>
      )}
      {text && (
        <p class="annotation-text" dir="auto">
          {text}
        </p>
      )}
      <div class="edit-row">
        <Button
          look="outlined"
          label={text ? "Edit text" : "Add a comment"}
          icon="edit"
          onPress={() => annotator.retype(selected)}
        />
        <Button look="outlined" label="Delete" icon="bin" onPress={remove} />
      </div>
    </>
  );
}
