// Small controls that the panel's tabs share.
import type { ComponentChildren, InputHTMLAttributes, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../components/button.tsx";
import type { IconName } from "../components/icon.tsx";
import { COLORS } from "./tools.ts";

/** For a control that is about to go, so that the keyboard keeps its place. */
export function focusPanel(): void {
  document.getElementById("panel")?.focus();
}

interface TextFieldProps extends Pick<InputHTMLAttributes, "maxLength"> {
  label: string;
  text: { value: string };
  isSecret?: boolean;
  onEnter?(): void;
}

/** A host's sandbox blocks forms, so Enter is handled here. */
export function TextField({ label, text, isSecret, onEnter, maxLength }: TextFieldProps): JSX.Element {
  return (
    <label class="field">
      <span class="field-caption">{label}</span>
      <input
        {...(isSecret ? { type: "password" } : { type: "text" })}
        dir="auto"
        autocomplete={isSecret ? "new-password" : "off"}
        maxLength={maxLength}
        value={text.value}
        onInput={(event) => {
          text.value = event.currentTarget.value;
        }}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && onEnter?.()}
      />
    </label>
  );
}

export function Swatches({ color, onColor }: { color: string | undefined; onColor(color: string): void }): JSX.Element {
  const group = useId();
  return (
    <div class="swatches" role="radiogroup" aria-label="Colour">
      {Object.entries(COLORS).map(([name, value]) => (
        <input
          key={name}
          type="radio"
          name={group}
          aria-label={name}
          title={name}
          style={{ color: value }}
          checked={value === color}
          onChange={() => onColor(value)}
        />
      ))}
    </div>
  );
}

interface FileButtonProps {
  label: string;
  icon: IconName;
  accept: string;
  disabled?: boolean;
  onFile(file: File): void;
}

export function FileButton({ accept, onFile, ...button }: FileButtonProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.[0];
    // So that the same file can be chosen again.
    currentTarget.value = "";
    if (file) onFile(file);
  };
  return (
    <>
      <Button {...button} look="outlined" onPress={() => input.current?.click()} />
      <input ref={input} type="file" accept={accept} hidden onChange={take} />
    </>
  );
}

interface StepProps {
  title: string;
  /** The button that goes ahead. */
  action: string;
  isReady?: boolean;
  onAction(): void;
  onCancel(): void;
  extra?: ComponentChildren;
  children: ComponentChildren;
}

/** A question or a short form that takes a tab's place. The focus goes in with it and comes out with it. */
export function Step({ title, action, isReady = true, onAction, onCancel, extra, children }: StepProps): JSX.Element {
  const section = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const own = section.current;
    (own?.querySelector<HTMLElement>(".field input") ?? own)?.focus();
    return () => {
      if (own?.contains(document.activeElement)) focusPanel();
    };
  }, []);
  return (
    <section ref={section} class="step" aria-label={title} tabIndex={-1}>
      <h2>{title}</h2>
      {children}
      <div class="edit-row">
        <Button look="primary" label={action} disabled={!isReady} onPress={onAction} />
        <Button label="Cancel" onPress={onCancel} />
        {extra}
      </div>
    </section>
  );
}
