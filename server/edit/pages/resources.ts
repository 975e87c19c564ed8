// Many writers give all pages one dictionary of images and forms, which would keep a removed page's content.
import { PDFDict, type PDFDocument, PDFName, type PDFObject, PDFStream } from "@cantoo/pdf-lib";
import { asDict, decoded, dictAt, drop, listAt, nameAt, put, rawAt, walk } from "../file/objects.ts";

const KINDS = ["XObject", "Pattern", "Shading", "Font", "ExtGState", "Properties"];

const known = new WeakMap<PDFStream, PDFName[]>();

/** Everything that looks like a name, which is never too little. Throws if the stream cannot be read. */
function namesIn(stream: PDFObject | undefined): PDFName[] {
  if (!(stream instanceof PDFStream)) return [];
  const read = (): PDFName[] =>
    [
      ...new Set(
        decoded(stream)
          .toString("latin1")
          .match(/\/[^\0\t\n\f\r ()<>[\]{}/%]*/g),
      ),
    ].map((token) => PDFName.of(token.slice(1).replace(/#[\da-f]{2}/gi, (code) => code.toUpperCase())));
  const names = known.get(stream) ?? read();
  known.set(stream, names);
  return names;
}

/** Includes the names that a form or a drawn font lacks in its own resources, as readers then look in these. */
function namesDrawnBy(resources: PDFDict, contents: PDFObject[], seen = new Set<PDFDict>()): Set<PDFName> {
  const { context } = resources;
  const names = new Set(contents.flatMap((content) => namesIn(context.lookup(content))));
  const borrow = (owner: PDFDict | undefined, streams: PDFObject[]): void => {
    if (!owner || streams.length === 0 || seen.has(owner)) return;
    seen.add(owner);
    const own = dictAt(owner, "Resources");
    for (const name of namesDrawnBy(own ?? resources, streams, seen)) {
      if (!KINDS.some((kind) => dictAt(own, kind)?.has(name))) names.add(name);
    }
  };
  for (const name of names) {
    const form = dictAt(resources, "XObject")?.lookup(name);
    if (form instanceof PDFStream && nameAt(form.dict, "Subtype") === "Form") borrow(form.dict, [form]);
    const font = asDict(context, dictAt(resources, "Font")?.get(name));
    borrow(font, glyphsOf(font));
  }
  return names;
}

function glyphsOf(font: PDFDict | undefined): PDFObject[] {
  return dictAt(font, "CharProcs")?.values() ?? [];
}

function narrow(owner: PDFDict, contents: PDFObject[]): void {
  const resources = dictAt(owner, "Resources");
  if (!resources) return;
  let names: Set<PDFName>;
  try {
    names = namesDrawnBy(resources, contents);
  } catch {
    // Content that cannot be read may draw any of them.
    return;
  }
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
