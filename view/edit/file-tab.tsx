import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Operation } from "../../shared/operations.ts";
import { Button } from "../components/button.tsx";
import type { Session } from "../state/session.ts";
import { Step, TextField } from "./controls.tsx";

/** The PDF's document information, as PDF.js names it. */
type Info = Partial<Record<"Title" | "Author" | "Subject" | "Keywords" | "EncryptFilterName", string | null>>;

interface FormProps {
  info: Info;
  send(operation: Operation, done: string): void;
  onCancel(): void;
}

const FORMS = {
  watermark: { label: "Watermark", path: "M10 2.5C7 6.5 5 9 5 12a5 5 0 0 0 10 0c0-3-2-5.5-5-9.5z", Form: Watermark },
  metadata: { label: "Properties", path: "M4 5h12M4 10h12M4 15h7", Form: Properties },
  encrypt: { label: "Set a password", path: "M4.5 9h11v7.5h-11zM7 9V6.5a3 3 0 0 1 6 0V9", Form: Encrypt },
  decrypt: { label: "Remove the password", path: "M4.5 9h11v7.5h-11zM7 9V6a3 3 0 0 1 5.8-1", Form: Decrypt },
  flatten: { label: "Flatten", path: "M10 3v8M6.5 7.5 10 11l3.5-3.5M3.5 14h13M3.5 17h13", Form: Flatten },
};

function useInfo({ painter }: Session): Info | undefined {
  const [info, setInfo] = useState<Info>();
  const reader = painter.edition.value?.reader;
  useEffect(() => {
    let isCurrent = true;
    // Without PDF.js the fields start empty, and only those that are filled in are sent.
    const asked = reader?.ask((pdf) => pdf.getMetadata()).catch(() => ({ info: {} }));
    void asked?.then((metadata) => isCurrent && setInfo(metadata.info));
    return () => {
      isCurrent = false;
      setInfo(undefined);
    };
  }, [reader]);
  return info;
}

export function FileTab({ session }: { session: Session }): JSX.Element {
  const { editor, notices, tools } = session;
  const [open, setOpen] = useState<{ name: keyof typeof FORMS; info: Info }>();
  const info = useInfo(session);
  const close = (): void => setOpen(undefined);
  const send = (operation: Operation, done: string): void => {
    editor.flush();
    const onStored = (): void => {
      if (operation.type === "decrypt") tools.password.value = undefined;
      notices.showBriefly(done);
    };
    editor.queue.send({ operations: () => [operation], onStored });
    close();
  };
  if (open) {
    const { Form } = FORMS[open.name];
    return <Form info={open.info} send={send} onCancel={close} />;
  }
  const isEncrypted = info?.EncryptFilterName || (!info && tools.password.value);
  const names = (Object.keys(FORMS) as (keyof typeof FORMS)[]).filter((name) => name !== "decrypt" || isEncrypted);
  return (
    <div class="file-actions">
      {names.map((name) => (
        <Button
          key={name}
          label={FORMS[name].label}
          icon={FORMS[name]}
          disabled={name === "metadata" && (!info || editor.queue.isBusy.value)}
          onPress={() => setOpen({ name, info: info ?? {} })}
        />
      ))}
    </div>
  );
}

function Watermark({ send, onCancel }: FormProps): JSX.Element {
  const text = useSignal("");
  const isReady = text.value.trim() !== "";
  const add = (): unknown => isReady && send({ type: "watermark", text: text.value }, "Every page has the watermark.");
  return (
    <Step title="Watermark" action="Add" isReady={isReady} onAction={add} onCancel={onCancel}>
      <TextField label="Faint text across every page" text={text} maxLength={60} onEnter={add} />
    </Step>
  );
}

function Properties({ info, send, onCancel }: FormProps): JSX.Element {
  const texts = {
    Title: useSignal(info.Title ?? ""),
    Author: useSignal(info.Author ?? ""),
    Subject: useSignal(info.Subject ?? ""),
    Keywords: useSignal(info.Keywords ?? ""),
  };
  const changed = Object.entries(texts).filter(([name, text]) => text.value !== (info[name as keyof Info] ?? ""));
  const values = Object.fromEntries(changed.map(([name, text]) => [name.toLowerCase(), text.value]));
  const save = (): unknown => changed.length > 0 && send({ type: "metadata", ...values }, "The properties are saved.");
  return (
    <Step title="Properties" action="Save" isReady={changed.length > 0} onAction={save} onCancel={onCancel}>
      <div class="field-pairs">
        {Object.entries(texts).map(([name, text]) => (
          <TextField key={name} label={name} text={text} maxLength={2000} onEnter={save} />
        ))}
      </div>
    </Step>
  );
}

function Encrypt({ send, onCancel }: FormProps): JSX.Element {
  const [password, again] = [useSignal(""), useSignal("")];
  const isReady = password.value !== "" && password.value === again.value;
  const encrypt = (): unknown =>
    isReady && send({ type: "encrypt", password: password.value }, "The PDF now opens only with the password.");
  return (
    <Step title="Set a password" action="Encrypt" isReady={isReady} onAction={encrypt} onCancel={onCancel}>
      <div class="field-pairs">
        <TextField label="Password" text={password} maxLength={127} isSecret onEnter={encrypt} />
        <TextField label="Once more" text={again} maxLength={127} isSecret onEnter={encrypt} />
      </div>
      <p aria-live="polite">
        {password.value.startsWith(again.value)
          ? "Galley does not keep it, and it cannot be recovered. Earlier revisions stay as they are."
          : "The two passwords differ."}
      </p>
    </Step>
  );
}

function Decrypt({ send, onCancel }: FormProps): JSX.Element {
  const decrypt = (): void => send({ type: "decrypt" }, "The PDF now opens without a password.");
  return (
    <Step title="Remove the password?" action="Remove" onAction={decrypt} onCancel={onCancel}>
      <p>Anyone who has the file or its link will be able to read it.</p>
    </Step>
  );
}

function Flatten({ send, onCancel }: FormProps): JSX.Element {
  const [annotations, setAnnotations] = useState(false);
  const flatten = (): void => send({ type: "flatten", annotations }, "Flattened.");
  return (
    <Step title="Flatten this PDF?" action="Flatten" onAction={flatten} onCancel={onCancel}>
      <p>The form's values become part of the pages, and its fields can no longer be filled in.</p>
      <label class="check">
        <input type="checkbox" checked={annotations} onChange={() => setAnnotations(!annotations)} />
        The annotations too
      </label>
    </Step>
  );
}
