import type { z } from "zod";
import type { ComponentResult, deletedOutput, TemplateResult } from "../../shared/tools/templates.ts";
import { plural, quote } from "../../shared/wording.ts";

export function countLine(count: number, noun: string, cursor: string | undefined): string {
  return `${plural(count, noun)}${cursor ? `; for more, pass cursor ${JSON.stringify(cursor)}` : ""}.`;
}

/** What people wrote is given as JSON, so that it cannot pass for Galley's words. */
function jsonLines(fields: Record<string, unknown>): string[] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
}

export function templateText(template: TemplateResult): string {
  const { id, slug, name, version, built_in: isBuiltIn, description, kind, notes, ...rest } = template;
  const { created_at: _created, updated_at: _updated, ...fields } = rest;
  return [
    `template_id: ${id}, ${quote(name, 120)}, ${isBuiltIn ? "built in" : `slug ${slug}`}, version ${version}`,
    ...(description ? [description] : []),
    ...(kind && !isBuiltIn ? [`Its data is checked and worked out as the built-in ${kind}'s is.`] : []),
    ...jsonLines(fields),
    ...notes,
  ].join("\n");
}

export function componentLine({ id, name, type, version }: Omit<ComponentResult, "preview" | "used_by">): string {
  return `component_id: ${id}, ${type} ${quote(name, 120)}, version ${version}`;
}

export function componentText(component: ComponentResult): string {
  const { html, preview, used_by } = component;
  return [componentLine(component), ...jsonLines({ used_by, preview, html })].join("\n");
}

export function deletedText({ id, notes }: z.infer<typeof deletedOutput>): string {
  return [`Deleted ${id}. Documents made with it are unchanged.`, ...notes].join("\n");
}
