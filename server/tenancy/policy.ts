// What each tool asks of a caller's scope and of a workspace's storage. A tool that is not here needs the most.
import type { Identity } from "../documents/services.ts";
import { assertMayReach, needsFullScope } from "./ownership.ts";

export type Arguments = Record<string, unknown>;

interface Policy {
  /** The least that may call it. With "render", `findRevision` still keeps the caller to its own documents. */
  scope: "render" | "full";
  /** Names the part of a call that needs the full scope all the same. */
  fullFor?: (input: Arguments) => string | false;
  /** The arguments that may hold a stored file's id. */
  files?: (input: Arguments) => unknown[];
  /** Whether a call adds to what is stored, and so is refused when the workspace is full. */
  stores: boolean | ((input: Arguments) => boolean);
}

const READS: Policy = { scope: "render", stores: false };
const MAKES: Policy = { scope: "render", stores: true };
const MANAGES: Policy = { scope: "full", stores: false };
const SAVES: Policy = { scope: "full", stores: true };

function namesStored(kind: "doc" | "file", argument: unknown): argument is string {
  return typeof argument === "string" && new RegExp(`^${kind}_[0-9a-f]+$`).test(argument);
}

export const POLICIES: ReadonlyMap<string, Policy> = new Map(
  Object.entries<Policy>({
    render_pdf: MAKES,
    rerender_pdf: MAKES,
    edit_pdf: { ...MAKES, files: ({ operations }) => (operations as Arguments[]).map(({ file }) => file) },
    upload_pdf_part: { ...MAKES, files: (input) => [input.upload_id] },
    add_file: { ...MAKES, files: (input) => [input.file], stores: (input) => !namesStored("file", input.file) },
    render_batch: {
      scope: "render",
      fullFor: (input) => input.finalize === true && "finalize: numbering and locking documents",
      files: (input) => [input.file],
      // With its key alone, a batch gives its links or prints rows that were let in before.
      stores: (input) => !input.dry_run && [input.rows, input.file, input.attachment].some(Boolean),
    },
    display_pdf: {
      scope: "render",
      // The picker lists the workspace's documents, and a file that was opened before becomes that same document.
      fullFor: (input) => !namesStored("doc", input.document_id) && "Opening anything but a document's id",
      stores: (input) =>
        [input.url, input.path, input.attachment, input.document_id].some((it) => it && !namesStored("doc", it)),
    },

    get_document: READS,
    read_pdf: READS,
    read_data: READS,
    read_marks: READS,
    read_invoice: READS,
    read_history: READS,
    read_page_text: READS,
    read_pdf_chunk: READS,
    read_viewer_file: READS,
    search_pdf: READS,
    draw_pages: READS,
    link_pdf: READS,
    compare_revisions: READS,
    watch_document: READS,
    preview_template: READS,
    list_templates: READS,
    get_template: READS,
    list_components: READS,
    get_component: READS,
    // The settings that it shows are printed on the documents that this scope makes.
    get_info: READS,

    list_documents: MANAGES,
    list_choices: MANAGES,
    list_logs: MANAGES,
    share_document: MANAGES,
    save_pdf: MANAGES,
    update_settings: { scope: "full", stores: (input) => Boolean(input.logo) },
    delete_document: MANAGES,
    delete_template: MANAGES,
    delete_component: MANAGES,

    open_choice: SAVES,
    finalize_document: SAVES,
    save_format: SAVES,
    create_template: SAVES,
    update_template: SAVES,
    create_component: SAVES,
    update_component: SAVES,
  }),
);

function policyOf(tool: string): Policy {
  return POLICIES.get(tool) ?? SAVES;
}

export function mayCall({ scope = "full" }: Identity, tool: string): boolean {
  return scope === "full" || policyOf(tool).scope === scope;
}

export function assertArgumentsInScope(identity: Identity, tool: string, input: Arguments): void {
  if (identity.scope !== "render") return;
  const { fullFor, files } = policyOf(tool);
  const part = fullFor?.(input);
  if (part) throw needsFullScope(part);
  for (const file of files?.(input) ?? []) if (namesStored("file", file)) assertMayReach(identity, file);
}

export function addsToStorage(tool: string, input: Arguments): boolean {
  const { stores } = policyOf(tool);
  return typeof stores === "boolean" ? stores : stores(input);
}
