// What PDFium knows of one widget and its field.
import type { Box } from "../../../shared/findings.ts";
import type { FormField } from "../../../shared/marks.ts";
import { pdfium, scratch, scratchFloat } from "../pdfium.ts";
import { boxOf, textFrom, WIDGET } from "./annots.ts";
import { FIELD, isShown } from "./flags.ts";
import { shortLabel } from "./labels.ts";

export interface Widget {
  field: Omit<FormField, "widgets">;
  box: Box;
  /** What a tick box or radio button stands for. */
  option: string | undefined;
}

interface Handles {
  form: number;
  page: number;
  annot: number;
}

/** By PDFium's number. */
const TYPES = [undefined, "button", "checkbox", "radio", "dropdown", "list", "text", "signature"] as const;

type Getter = (form: number, annot: number, buffer: number, bytes: number) => number;

function read({ form, annot }: Handles, getter: Getter): string {
  return textFrom((buffer, bytes) => getter(form, annot, buffer, bytes));
}

function choicesOf(handles: Handles, flags: number): Pick<FormField, "value" | "options" | "multiple" | "editable"> {
  const { form, annot } = handles;
  const indexes = Array.from({ length: pdfium.FPDFAnnot_GetOptionCount(form, annot) }, (_, index) => index);
  const selected = indexes.filter((index) => pdfium.FPDFAnnot_IsOptionSelected(form, annot, index));
  const value = read(handles, pdfium.FPDFAnnot_GetFormFieldValue);
  const isMultiple = (flags & FIELD.multiple) !== 0 && (flags & FIELD.combo) === 0;
  const options = indexes.map((index) => {
    const label = textFrom((buffer, bytes) => pdfium.FPDFAnnot_GetOptionLabel(form, annot, index, buffer, bytes));
    return { value: label };
  });
  return {
    value: isMultiple ? selected.map((index) => options[index]?.value ?? "") : value || null,
    options,
    ...(isMultiple && { multiple: true }),
    ...((flags & FIELD.editable) !== 0 && { editable: true }),
  };
}

function numberOf(annot: number, key: string): number {
  return pdfium.FPDFAnnot_GetNumberValue(annot, key, scratch) ? scratchFloat(0) : 0;
}

function textOf(handles: Handles, flags: number): Pick<FormField, "value"> {
  const { form, annot } = handles;
  const maxLength = Math.floor(numberOf(annot, "MaxLen"));
  const align = ([undefined, "center", "right"] as const)[numberOf(annot, "Q")];
  const size = pdfium.FPDFAnnot_GetFontSize(form, annot, scratch) ? Math.round(scratchFloat(0) * 10) / 10 : 0;
  const isPassword = (flags & FIELD.password) !== 0;
  return {
    value: isPassword ? null : read(handles, pdfium.FPDFAnnot_GetFormFieldValue),
    ...(isPassword && { password: true }),
    ...((flags & FIELD.multiline) !== 0 && { multiline: true }),
    ...(maxLength > 0 && { max_length: maxLength, ...((flags & FIELD.comb) !== 0 && { comb: true }) }),
    ...(align && { align }),
    ...(size > 0 && { font_size: size }),
  };
}

function contentOf(handles: Handles, type: FormField["type"], flags: number): Pick<FormField, "value"> {
  if (type === "text") return textOf(handles, flags);
  if (type === "dropdown" || type === "list") return choicesOf(handles, flags);
  if (type === "button" || type === "signature") return { value: null };
  const value = read(handles, pdfium.FPDFAnnot_GetFormFieldValue);
  return { value: value === "Off" ? null : value || null };
}

/** Undefined for anything but a field's widget that shows. */
export function readWidget(handles: Handles): Widget | undefined {
  const { form, page, annot } = handles;
  if (pdfium.FPDFAnnot_GetSubtype(annot) !== WIDGET || !isShown(pdfium.FPDFAnnot_GetFlags(annot))) return undefined;
  const type = TYPES[pdfium.FPDFAnnot_GetFormFieldType(form, annot)];
  const name = read(handles, pdfium.FPDFAnnot_GetFormFieldName);
  const box = boxOf(page, annot);
  if (!type || !name || box.width === 0 || box.height === 0) return undefined;
  const flags = pdfium.FPDFAnnot_GetFormFieldFlags(form, annot);
  const label = shortLabel(read(handles, pdfium.FPDFAnnot_GetFormFieldAlternateName));
  const isTickBox = type === "checkbox" || type === "radio";
  return {
    box,
    option: isTickBox ? read(handles, pdfium.FPDFAnnot_GetFormFieldExportValue) : undefined,
    field: {
      name,
      type,
      ...(label && { label }),
      ...contentOf(handles, type, flags),
      ...((flags & FIELD.readOnly) !== 0 && { read_only: true }),
      ...((flags & FIELD.required) !== 0 && { required: true }),
    },
  };
}
