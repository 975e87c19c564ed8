import hljs from "highlight.js/lib/common";
import htmlTags from "html-tags";
import { Marked, Renderer, type Tokens } from "marked";
import markedFootnote from "marked-footnote";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { MARKDOWN_STYLE } from "./markdown-style.ts";

/** Tags that run code or swallow the text after them. */
const SHOWN_AS_TEXT = /^(script|iframe|object|embed|meta|base|template|textarea|title|noscript|select|option)$/;
const SVG_TAGS = "g path rect circle ellipse line polyline polygon text tspan defs use stop lineargradient".split(" ");
const LIVE_TAGS = new Set<string>([...htmlTags.filter((tag) => !SHOWN_AS_TEXT.test(tag)), ...SVG_TAGS, "center"]);

const FRONT_MATTER = /^---\r?\n((?:[\w-]+:.*\r?\n)(?:(?:[\w-]+:|[ \t-]).*\r?\n|\r?\n)*?)---\r?\n/;
const CONTENTS_MARK = /<p>\[\[?toc\]\]?<\/p>|<p>\[\[<em>toc<\/em>\]\]<\/p>/i;

/** Real HTML passes. `List<String>` or `<your name>` would vanish as unknown tags, so they stay text. */
function rawHtml({ text }: Tokens.HTML | Tokens.Tag): string {
  return text.replace(/<(?=\/?([a-z][\w-]*))/gi, (bracket, name: string) =>
    LIVE_TAGS.has(name.toLowerCase()) && !/^[A-Z][a-z]/.test(name) ? bracket : "&lt;",
  );
}

function highlightedCode({ text, lang }: Tokens.Code): string | false {
  const language = lang?.split(/\s/)[0] ?? "";
  return hljs.getLanguage(language) ? `<pre><code>${hljs.highlight(text, { language }).value}</code></pre>` : false;
}

/** In HTML an empty `alt` means decoration. In Markdown it means that none was written. */
function unnamedImage(this: Renderer, token: Tokens.Image): string | false {
  return !token.text && Renderer.prototype.image.call(this, token).replace('alt=""', 'alt="" data-unnamed');
}

export function markdownToHtml(source: string): string {
  // Front matter is shown as it is written, rather than as a rule and a heading or not at all.
  const markdown = source.replace(/^\uFEFF/, "").replace(FRONT_MATTER, "```yaml\n$1```\n");
  const marked = new Marked(gfmHeadingId(), markedFootnote(), {
    renderer: { html: rawHtml, code: highlightedCode, image: unnamedImage },
  });
  const body = marked.parse(markdown, { async: false }).replace(CONTENTS_MARK, "<nav data-toc></nav>");
  return `<!doctype html><style>${MARKDOWN_STYLE}</style><body>${body}`;
}
