// The words printed beside radio buttons, as the list of fields gives them for labels.
import { union } from "../../../shared/boxes.ts";
import type { Box } from "../../../shared/findings.ts";
import { labelFor, phrasesOf } from "../../pdf/marks/labels.ts";
import type { Workshop } from "../annotations/workshop.ts";
import { Sheet } from "../sheet.ts";
import type { Glyph } from "../text/glyphs.ts";
import type { Widget } from "./form.ts";

function boxOf(sheet: Sheet, { centre: [x, y], along: [cos], width, height }: Glyph): Box {
  const [across, up] = Math.abs(cos) > 0.5 ? [width / 2, height / 2] : [height / 2, width / 2];
  return sheet.shownBox([x - across, y - up, x + across, y + up]);
}

export async function captionsOf({ document, prose }: Workshop, widgets: Widget[]): Promise<Map<Widget, string>> {
  const captions = new Map<Widget, string>();
  for (const page of new Set(widgets.flatMap((widget) => widget.page ?? []))) {
    const sheet = new Sheet(document.getPage(page - 1));
    const [glyphs = []] = await prose.glyphs([page]);
    const phrases = phrasesOf({
      characters: (await prose.leaves([page]))[0]?.characters ?? [],
      boxesOf({ start, end }) {
        const boxes = glyphs.slice(start, end).flatMap((glyph) => (glyph ? [boxOf(sheet, glyph)] : []));
        return boxes.length > 0 ? [boxes.reduce(union)] : [];
      },
    });
    const here = widgets.filter((widget) => widget.page === page);
    const boxes = here.map(({ rect }) => sheet.shownBox(rect));
    for (const widget of here) captions.set(widget, labelFor(sheet.shownBox(widget.rect), true, phrases, boxes) ?? "");
  }
  return captions;
}
