import { PDFName, type PDFPage, type PDFRef, PDFStream } from "@cantoo/pdf-lib";
import { decoded, dictAt, listAt, put } from "../file/objects.ts";

/** An escape, a bracket, a comment sign, the start of an inline image's data, or q or Q on its own. */
const TOKEN = /\\.|[()%]|(?<![^\s)>\]])(?:ID(?=\s)|[qQ](?![^\s/(<[%]))/gs;

function contentOf({ node }: PDFPage): string {
  const streams = listAt(node, "Contents").map((content) => node.context.lookup(content));
  try {
    return streams.map((stream) => (stream instanceof PDFStream ? decoded(stream).toString("latin1") : "")).join("\n");
  } catch {
    return "";
  }
}

/** How many saved states the content leaves, and the fewest that it ever has, which is negative if it restores too often. */
function savedStates(content: string): { last: number; least: number } {
  let [last, least, brackets] = [0, 0, 0];
  const tokens = new RegExp(TOKEN);
  const skipPast = (end: RegExp): void => {
    end.lastIndex = tokens.lastIndex;
    tokens.lastIndex = end.test(content) ? end.lastIndex : content.length;
  };
  for (let token = tokens.exec(content)?.[0]; token; token = tokens.exec(content)?.[0]) {
    if (token === "(") brackets++;
    else if (brackets > 0) brackets -= token === ")" ? 1 : 0;
    else if (token === "%") skipPast(/[\r\n]/g);
    else if (token === "ID") skipPast(/[\s>]EI(?=\s)/g);
    else if (token === "q") last++;
    else if (token === "Q") least = Math.min(least, --last);
  }
  return { last, least };
}

/** Draws a form over the page, in the page's own coordinates, whatever state its content leaves. */
export function drawOver(page: PDFPage, form: PDFRef, around = (drawing: string): string => drawing): void {
  const { node } = page;
  const { context } = node;
  const name = `Galley${form.objectNumber}`;
  const inherited = node.getInheritableAttribute(PDFName.Resources);
  put(node, { Resources: context.lookup(inherited) ? inherited : context.obj({}) });
  const resources = dictAt(node, "Resources");
  if (!dictAt(resources, "XObject")) put(resources, { XObject: context.obj({}) });
  put(dictAt(resources, "XObject"), { [name]: form });
  const { last, least } = savedStates(contentOf(page));
  const before = "q\n".repeat(1 - least);
  const after = `\n${"Q\n".repeat(1 - least + last)}q ${around(`/${name} Do`)} Q\n`;
  const streamOf = (content: string): PDFRef => context.register(context.stream(content));
  put(node, { Contents: [streamOf(before), ...listAt(node, "Contents"), streamOf(after)] });
}
