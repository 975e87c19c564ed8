// Getting an image or a signature ready to be placed.
import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Button } from "../components/button.tsx";
import type { Session } from "../state/session.ts";
import { FileButton, Step } from "./controls.tsx";
import { pictureFrom } from "./device-files.ts";
import { DrawingSurface } from "./drawing-surface.tsx";
import { boxAround, flatten } from "./geometry.ts";
import { FittedStrokes, pathOf } from "./sketch.tsx";
import { type Picture, TOOLS, type Tool } from "./tools.ts";

const PAD_SIZE = { width: 300, height: 110 };

export function PictureButton({ session, tool, label }: { session: Session; tool: Tool; label: string }): JSX.Element {
  const take = (file: File): Promise<void> =>
    pictureFrom(file).then(
      (picture) => session.editor.annotator.setPicture(tool, picture),
      (error) => session.notices.showError("The image was not used.", error),
    );
  return <FileButton label={label} icon={TOOLS.image} accept="image/*" onFile={take} />;
}

export function PicturePreview({ picture: { content }, color }: { picture: Picture; color: string }): JSX.Element {
  return (
    <div class="picture-preview" style={{ color }}>
      {"file" in content ? <img src={content.file} alt="To be placed" /> : <FittedStrokes strokes={content.strokes} />}
    </div>
  );
}

export function SignaturePad({ session }: { session: Session }): JSX.Element {
  const { annotator } = session.editor;
  const strokes = useSignal<number[][]>([]);
  const use = (): void =>
    annotator.setPicture("signature", { size: boxAround(strokes.value), content: { strokes: strokes.value } });
  const clear = (): void => {
    strokes.value = [];
  };
  return (
    <Step
      title="Draw your signature"
      action="Use it"
      isReady={strokes.value.length > 0}
      onAction={use}
      onCancel={() => annotator.pick("select")}
      extra={
        strokes.value.length > 0 ? (
          <Button class="at-end" label="Clear" onPress={clear} />
        ) : (
          <PictureButton session={session} tool="signature" label="From a file" />
        )
      }
    >
      <div class="pad" style={{ color: annotator.settings.value.color }}>
        <DrawingSurface
          label="Signature pad"
          size={PAD_SIZE}
          preview={(points) => <path class="sketch" d={pathOf([flatten(points)])} />}
          onStroke={(points) => {
            if (points.length > 0) strokes.value = [...strokes.value, flatten(points)];
          }}
        >
          <path class="sketch" d={pathOf(strokes.value)} />
        </DrawingSurface>
      </div>
      <p>This is a picture of your signature, not a digital signature.</p>
    </Step>
  );
}
