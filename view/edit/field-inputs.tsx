import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { bottomOf } from "../../shared/boxes.ts";
import type { FormField } from "../../shared/marks.ts";
import type { FieldValue } from "../../shared/operations.ts";
import type { Filler } from "./filler.ts";
import { placeAt } from "./geometry.ts";
import type { PageMarks } from "./marks.ts";

const MAX_LENGTH = 10_000;
const FONT_SIZE = 10;

interface Widget extends Readonly<FormField["widgets"][number]> {
  field: FormField;
  key: string;
}

/** Row by row, from left to right. A widget is in a row if its middle is above the bottom of all before it there. */
function inReadingOrder(widgets: Widget[]): Widget[] {
  const rows: { bottom: number; widgets: Widget[] }[] = [];
  for (const widget of widgets.toSorted((a, b) => a.box.y - b.box.y)) {
    const { box } = widget;
    const row = rows.at(-1);
    if (row && box.y + Math.min(box.height, 2 * FONT_SIZE) / 2 < row.bottom) {
      row.widgets.push(widget);
      row.bottom = Math.min(row.bottom, bottomOf(box));
    } else rows.push({ bottom: bottomOf(box), widgets: [widget] });
  }
  return rows.flatMap((row) => row.widgets.sort((a, b) => a.box.x - b.box.x));
}

interface FieldsProps {
  filler: Filler;
  page: number;
  marks: PageMarks;
  /** The revision that the page's picture shows. */
  drawn: number;
}

/** Real inputs over a page's form fields. */
export function FieldInputs({ filler, page, marks, drawn }: FieldsProps): JSX.Element {
  const widgets = marks.fields
    .filter(({ type, read_only }) => !read_only && type !== "button" && type !== "signature")
    .flatMap((field) => field.widgets.map((widget, index) => ({ ...widget, field, key: `${index} ${field.name}` })))
    .filter((widget) => widget.page === page);
  return (
    // Keys and pointers in a field are not for the viewer.
    // biome-ignore lint/a11y/noStaticElementInteractions: it only stops events.
    <div class="field-inputs" onKeyDown={(event) => event.ctrlKey || event.metaKey || event.stopPropagation()}>
      {inReadingOrder(widgets).map((widget) => {
        const { field } = widget;
        const value = filler.shownValue(field, marks.revision);
        const isDrawn = filler.isIn(field, drawn);
        return <FieldInput key={widget.key} {...{ filler, widget, value, isDrawn }} />;
      })}
    </div>
  );
}

interface InputProps {
  filler: Filler;
  widget: Widget;
  value: FieldValue;
  /** The page's picture has the value, so the input need not cover it. */
  isDrawn: boolean;
}

function FieldInput({ filler, widget: { field, box, option, page }, value, isDrawn }: InputProps): JSX.Element {
  const listId = useId();
  const { type, options = [], max_length: maxLength } = field;
  const label = field.label || field.name;
  const size = field.font_size || Math.min(FONT_SIZE, box.height * 0.8);
  const shared = {
    class: "placed form-input",
    style: { ...placeAt(box), "--size": size, "--cells": maxLength, textAlign: field.comb ? "left" : field.align },
    title: label,
    "aria-label": label,
    "aria-required": (type !== "radio" && field.required) || undefined,
    "data-drawn": isDrawn || undefined,
    "data-takes-escape": true,
  };
  if (type === "checkbox" || type === "radio") {
    const isRadio = type === "radio";
    const optionLabel = options.find((candidate) => candidate.value === option)?.label ?? option;
    return (
      <input
        {...shared}
        type={type}
        name={`${page} ${field.name}`}
        aria-label={isRadio ? `${label}: ${optionLabel}` : label}
        checked={isRadio ? value === option : Boolean(value)}
        onChange={({ currentTarget: { checked } }) => filler.set(field, option ?? checked)}
      />
    );
  }
  const chosen = [value ?? []].flat().map(String);
  const choices = options.map((choice) => (
    <option key={choice.value} value={choice.value} selected={chosen.includes(choice.value)}>
      {choice.label ?? choice.value}
    </option>
  ));
  if (type === "list" || (type === "dropdown" && !field.editable)) {
    const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }): void => {
      const values = [...currentTarget.selectedOptions].map((choice) => choice.value);
      filler.set(field, field.multiple ? values : values[0] || null);
    };
    return (
      <select {...shared} multiple={field.multiple} size={type === "list" ? 2 : undefined} onChange={onChange}>
        {type === "dropdown" && !options.some((choice) => choice.value === "") && <option value="" />}
        {choices}
      </select>
    );
  }
  const onInput = (event: Event): void => {
    const isComposing = event instanceof InputEvent && event.isComposing;
    filler.set(field, (event.currentTarget as HTMLInputElement).value, isComposing);
  };
  const typed = {
    ...shared,
    dir: "auto" as const,
    value: chosen.join(""),
    maxLength: maxLength ?? MAX_LENGTH,
    autocomplete: "off",
    spellcheck: false,
    onInput,
    oncompositionend: onInput,
  };
  if (field.multiline) return <textarea {...typed} />;
  return (
    <>
      <input
        {...typed}
        {...(field.password ? { type: "password" } : { type: "text", list: field.editable ? listId : undefined })}
        data-comb={(field.comb && maxLength) || undefined}
        onKeyDown={(event) => event.key === "Enter" && !event.isComposing && filler.flush()}
      />
      {field.editable && <datalist id={listId}>{choices}</datalist>}
    </>
  );
}
