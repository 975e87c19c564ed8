// Many writers give all pages one dictionary of images and forms, which would keep a removed page's content.
import { PDFDict, type PDFDocument, PDFName, type PDFObject, PDFStream } from "@cantoo/pdf-lib";
import { asDict, at, decoded, dictAt, drop, listAt, nameAt, put, rawAt, walk } from "../file/objects.ts";

const KINDS = ["XObject", "Pattern", "Shading", "Font", "ExtGState", "Properties"];

/** Everything that looks like a name, which is never too little. Undefined if a stream cannot be read. */
function namesDrawnBy(resources: PDFDict, contents: PDFObject[]): Set<PDFName> | undefined {
  const { context } = resources;
  const names = new Set<PDFName>();
  const streams = new Set(contents.map((content) => context.lookup(content)));
  for (const stream of streams) {
    if (!(stream instanceof PDFStream)) continue;
    let text: string;
    try {
      text = decoded(stream).toString("latin1");
    } catch {
      return undefined;
    }
    for (const token of new Set(text.match(/\/[^\0\t\n\f\r ()<>[\]{}/%]*/g))) {
      const name = PDFName.of(token.slice(1).replace(/#[\da-f]{2}/gi, (code) => code.toUpperCase()));
      names.add(name);
      // A form or a drawn font without resources of its own uses these.
      const form = dictAt(resources, "XObject")?.lookup(name);
      if (form instanceof PDFStream && nameAt(form.dict, "Subtype") === "Form" && !at(form.dict, "Resources")) {
        streams.add(form);
      }
      const font = asDict(context, dictAt(resources, "Font")?.get(name));
      if (!at(font, "Resources")) for (const glyph of glyphsOf(font)) streams.add(context.lookup(glyph));
    }
  }
  return names;
}

function glyphsOf(font: PDFDict | undefined): PDFObject[] {
  return dictAt(font, "CharProcs")?.values() ?? [];
}

function narrow(owner: PDFDict, contents: PDFObject[]): void {
  const resources = dictAt(owner, "Resources");
  const names = resources && namesDrawnBy(resources, contents);
  if (!resources || !names) return;
  const narrowed = resources.clone();
  for (const kind of KINDS) {
    const all = dictAt(resources, kind);
    const used = owner.context.obj({});
    for (const name of names) {
      const resource = all?.get(name);
      if (resource) used.set(name, resource);
    }
    put(narrowed, { [kind]: used.keys().length > 0 ? used : undefined });
  }
  put(owner, { Resources: narrowed });
}

/** Leaves each page, form, pattern and drawn font only the resources that it draws. */
export function narrowResources({ catalog, context }: PDFDocument): void {
  const form = dictAt(catalog, "AcroForm");
  const defaults = dictAt(form, "DR")?.clone();
  drop(defaults, ...KINDS.filter((kind) => kind !== "Font"));
  put(form, { DR: defaults });
  walk(
    [context.trailerInfo.Root],
    (ref) => context.lookup(ref),
    (object) => {
      if (object instanceof PDFStream) narrow(object.dict, [object]);
      else if (object instanceof PDFDict && rawAt(object, "CharProcs")) narrow(object, glyphsOf(object));
      else if (object instanceof PDFDict && nameAt(object, "Type") === "Page")
        narrow(object, listAt(object, "Contents"));
    },
  );
}
