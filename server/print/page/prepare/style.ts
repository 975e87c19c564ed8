import type { Style } from "../../../../shared/format.ts";
import { addOwnRule } from "../own-rules.ts";

const PROPERTIES = {
  background_color: "background-color",
  color: "color",
  font_family: "font-family",
  font_size: "font-size",
  line_height: "line-height",
  text_align: "text-align",
  horizontal_align: "justify-items",
  vertical_align: "align-content",
} as const satisfies Partial<Record<keyof Style, string>>;

const ALIGNMENTS: Readonly<Record<string, string>> = { top: "start", center: "center", bottom: "end" };

/** Sets the format's fields on the body, as values that cannot leave their property. Gives the first invalid field. */
export function applyStyle(style: Style): keyof Style | undefined {
  const fields = (Object.keys(PROPERTIES) as (keyof typeof PROPERTIES)[]).filter((field) => style[field] !== undefined);
  if (style.google_fonts_url) {
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: style.google_fonts_url }),
    );
  }
  for (const field of fields) {
    const value = field === "vertical_align" ? (ALIGNMENTS[style[field] ?? ""] ?? "") : `${style[field]}`;
    if (!CSS.supports(PROPERTIES[field], value)) return field;
    const selectors = field === "background_color" ? [":root", "@page"] : ["body"];
    for (const selector of selectors) addOwnRule(selector).setProperty(PROPERTIES[field], value, "important");
  }
  if (style.background_color) addOwnRule("body").cssText = "background-color: transparent !important";
  if (style.vertical_align)
    addOwnRule("body").cssText = "min-height: 100vh !important; box-sizing: border-box !important";
  return undefined;
}
