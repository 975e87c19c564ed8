// The states of tick boxes and radio buttons, and the values that they stand for.
import { PDFDict, PDFName } from "@cantoo/pdf-lib";
import { at, dictAt } from "../file/objects.ts";
import { choicesOf, type Field, holderOf, textOfBytes, type Widget } from "./form.ts";

export const OFF = PDFName.of("Off");

export interface Button {
  widget: Widget;
  state: PDFName;
  /** What it stands for. */
  value: string;
}

function onStateOf(widget: Widget): PDFName | undefined {
  const named = ["N", "D"].flatMap((key) => {
    const states = at(dictAt(widget.dict, "AP"), key);
    return states instanceof PDFDict ? states.keys() : [];
  });
  return [...named, at(widget.dict, "AS")].find((state): state is PDFName => state instanceof PDFName && state !== OFF);
}

/** A name is only bytes. Writers mean them as UTF-8 or as a text string. */
function wordsOf(state: PDFName): string {
  const asUtf8 = Buffer.from(state.asBytes()).toString();
  return asUtf8.includes("\ufffd") ? textOfBytes(state.asBytes()) : asUtf8;
}

export function buttonsOf({ type, widgets }: Field): Button[] {
  const exported = choicesOf(widgets[0]);
  return widgets.map((widget, index) => {
    const state = onStateOf(widget) ?? PDFName.of(type === "radio" && widgets.length > 1 ? `${index}` : "Yes");
    return { widget, state, value: exported[index]?.value || wordsOf(state) };
  });
}

export function isOn({ widget, state }: Button): boolean {
  return (at(widget.dict, "AS") ?? at(holderOf(widget, "V"), "V")) === state;
}
