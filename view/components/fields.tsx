import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Adjuster } from "../state/adjuster.ts";
import { clamp } from "../state/page-layout.ts";

/** A phone's number pad has no Enter key. */
const TYPING_PAUSE_MS = 900;

interface NumberProps {
  label: string;
  value: number;
  min: number;
  max: number;
  onValue: (value: number) => void;
}

interface SliderProps extends NumberProps {
  valueText: string;
  adjuster: Adjuster;
  class: string;
}

export function Slider({ label, value, min, max, valueText, adjuster, onValue, ...rest }: SliderProps): JSX.Element {
  const id = useId();
  const release = (): void => adjuster.release();
  return (
    <div class={`slider ${rest.class}`}>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        min={min}
        max={max}
        value={value}
        aria-valuetext={valueText}
        style={{ "--filled": clamp((value - min) / (max - min), 0, 1) }}
        onInput={(event) => onValue(event.currentTarget.valueAsNumber)}
        onPointerDown={(event) => event.button === 0 && adjuster.hold()}
        onPointerUp={release}
        onPointerCancel={release}
        onChange={release}
        onBlur={release}
      />
      <span aria-hidden="true">{valueText}</span>
    </div>
  );
}

/** Fields show one decimal; a second one that was typed is left alone. */
function isSame(a: number, b: number): boolean {
  return a.toFixed(1) === b.toFixed(1);
}

/** A number that counts once it is finished, by Enter, by leaving or by a pause: "1" on the way to "15" does not. */
export function NumberInput({ label, value, min, max, onValue, step }: NumberProps & { step?: "any" }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const typing = useRef<ReturnType<typeof setTimeout> | undefined>(undefined);
  const shown = Number(value.toFixed(1));
  // Set by hand, because a controlled value would wipe what is being typed whenever a reply arrives.
  useLayoutEffect(() => {
    const field = input.current;
    if (field && typing.current === undefined && !isSame(field.valueAsNumber, shown)) field.valueAsNumber = shown;
  });
  const finish = (field: HTMLInputElement): void => {
    clearTimeout(typing.current);
    typing.current = undefined;
    const typed = Number.isNaN(field.valueAsNumber) ? shown : clamp(field.valueAsNumber, min, max);
    if (typed !== field.valueAsNumber) field.valueAsNumber = typed;
    if (!isSame(typed, shown)) onValue(typed);
  };
  const awaitPause = (field: HTMLInputElement): void => {
    clearTimeout(typing.current);
    // Through the element, so that the handler of the latest render runs.
    const finishIfValid = (): unknown => field.validity.valid && field.dispatchEvent(new Event("change"));
    typing.current = setTimeout(finishIfValid, TYPING_PAUSE_MS);
  };
  return (
    <input
      ref={input}
      type="number"
      inputMode={step ? "decimal" : "numeric"}
      aria-label={label}
      min={min}
      max={max}
      step={step}
      required
      onInput={(event) => awaitPause(event.currentTarget)}
      onChange={(event) => finish(event.currentTarget)}
      onBlur={(event) => finish(event.currentTarget)}
    />
  );
}

export function MillimetreField({ caption, ...input }: NumberProps & { caption: string }): JSX.Element {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: NumberInput is the control.
    <label class="field">
      <span class="field-caption">{caption}</span>
      <NumberInput {...input} label={`${input.label} in mm`} step="any" />
      <span class="field-unit">mm</span>
    </label>
  );
}

interface ChoiceProps {
  group: string;
  label: string;
  checked: boolean;
  disabled?: boolean;
  onChoose: () => void;
  children?: ComponentChildren;
}

/** One segment of a row of radio buttons. */
export function Choice({ group, label, checked, disabled, onChoose, children }: ChoiceProps): JSX.Element {
  return (
    <label class="choice" title={children ? label : undefined}>
      <input type="radio" name={group} aria-label={label} checked={checked} disabled={disabled} onChange={onChoose} />
      <span>{children ?? label}</span>
    </label>
  );
}
