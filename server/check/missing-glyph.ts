import { quote } from "../../shared/wording.ts";
import { type Evidence, type Fault, locate } from "./evidence.ts";

export function codeOf(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
}

export function nameOfCharacter(character: string): string {
  const code = codeOf(character);
  return /[\p{L}\p{N}\p{S}]/u.test(character) ? `${quote(character)} (${code})` : code;
}

export function causeOf(character: string): Pick<Fault, "fix" | "group"> {
  if (/\p{Co}/u.test(character)) {
    return {
      group: "icon",
      fix: "It is an icon font's character. Load that font with @font-face, or use an SVG or an emoji.",
    };
  }
  if (/[\uFFFD\p{Cc}]/u.test(character)) {
    return { group: "damaged", fix: "The text was damaged before it was sent. Type the character again." };
  }
  return {
    group: "font",
    fix: "Load a font that has it with @font-face or format.google_fonts_url, or install one (`galley setup` lists what is lacking).",
  };
}

export function findMissingGlyphs(evidence: Evidence): Fault[] {
  return evidence.missingGlyphs.flatMap(({ character, isIconName, place, text }): Fault[] => {
    const position = locate(evidence, place);
    if (!position) return [];
    if (isIconName) {
      const message = `The icon ${quote(character)} prints as its name, because its font is not loaded or lacks it.`;
      const fix = "Load the icon font with @font-face and check the icon's name, or use an SVG or an emoji.";
      return [{ kind: "missing_glyph", severity: "error", ...position, message, fix, group: "icon name" }];
    }
    const message = `${nameOfCharacter(character)}${text ? ` in ${quote(text)}` : ""} prints as a box, because no font has it.`;
    return [{ kind: "missing_glyph", severity: "error", ...position, message, ...causeOf(character) }];
  });
}
