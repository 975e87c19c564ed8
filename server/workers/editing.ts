// The threads' task that changes a PDF.
import type { EditRequest, EditResult } from "../edit/edit.ts";

export async function applyEdits({ request, line }: { request: EditRequest; line: string }): Promise<EditResult> {
  return (await import("../edit/engine.ts")).applyEdits(request, line);
}
