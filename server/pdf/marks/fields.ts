// Lists the form fields that show on some pages.
import { roundBox } from "../../../shared/boxes.ts";
import type { FormField } from "../../../shared/marks.ts";
import { withPageText } from "../page-text.ts";
import { pdfium, withForm, withReadablePage } from "../pdfium.ts";
import { hasAnnot, mapAnnots, WIDGET } from "./annots.ts";
import { labelFor, phrasesOf } from "./labels.ts";
import { readWidget, type Widget } from "./widgets.ts";

interface PlacedWidget extends Widget {
  page: number;
  /** The words printed beside it. */
  beside: string | undefined;
}

function widgetsOn(document: number, form: number, pageNumber: number): PlacedWidget[] {
  const placed = withReadablePage(document, pageNumber, (page) => {
    // This also adopts the widgets that the form's own list leaves out.
    pdfium.FORM_OnAfterLoadPage(page, form);
    const widgets = mapAnnots(page, (annot) => readWidget({ form, page, annot }));
    pdfium.FORM_OnBeforeClosePage(page, form);
    const phrases = withPageText(page, phrasesOf);
    const boxes = widgets.map(({ box }) => box);
    return widgets.map((widget) => {
      const isTickBox = widget.option !== undefined;
      const beside = isTickBox || !widget.field.label ? labelFor(widget.box, isTickBox, phrases, boxes) : undefined;
      return { ...widget, page: pageNumber, beside };
    });
  });
  return placed ?? [];
}

function fieldOf(first: PlacedWidget, all: PlacedWidget[]): FormField {
  const { field } = first;
  const options = new Map(all.toReversed().map(({ option, beside }) => [option, beside]));
  // Tick boxes of one name that stand for different values exclude each other, as radio buttons do.
  const isRadio = field.type === "radio" || options.size > 1;
  const widgets = all.map(({ page, box, option }) => ({ page, box: roundBox(box), ...(isRadio && { option }) }));
  if (isRadio) {
    const listed = [...new Set(all.map(({ option }) => option ?? ""))].map((value) => {
      const label = options.get(value);
      return { value, ...(label && label !== value && { label }) };
    });
    return { ...field, type: "radio", options: listed, widgets };
  }
  const label = field.label ?? first.beside;
  const value = field.type === "checkbox" ? field.value === first.option : field.value;
  return { ...field, ...(label && { label }), value, widgets };
}

export function fieldsOf(document: number, pages: number[]): FormField[] {
  const wanted = pages.filter((page) => hasAnnot(document, page, (subtype) => subtype === WIDGET));
  if (wanted.length === 0) return [];
  const byName = new Map<string, [PlacedWidget, ...PlacedWidget[]]>();
  for (const widget of withForm(document, (form) => wanted.flatMap((page) => widgetsOn(document, form, page)))) {
    const known = byName.get(widget.field.name);
    if (known) known.push(widget);
    else byName.set(widget.field.name, [widget]);
  }
  return [...byName.values()].map((widgets) => fieldOf(widgets[0], widgets));
}
