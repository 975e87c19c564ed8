import { randomBytes } from "node:crypto";
import type { z } from "zod";
import { type ErrorCode, GalleyError } from "../../../shared/errors.ts";
import type { listLogsInput, listLogsOutput } from "../../../shared/tools/templates.ts";
import type { RenderLog } from "../../../storage/render-logs.ts";
import type { Found } from "../../documents/lookup.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { log } from "../../log.ts";
import { builtInOf } from "./lookup.ts";
import { libraryOf, pageOf } from "./records.ts";

let lastTick = 0;

/** Ids sort by time, also within one millisecond. */
function logId(): string {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000);
  return `log_${lastTick.toString(16).padStart(14, "0")}${randomBytes(4).toString("hex")}`;
}

/** Runs a render and records how it went. `templateId` is what the caller asked for, which may be a slug. */
export async function logged<Result extends Found>(
  { store }: Services,
  { workspace, keyId }: Caller,
  templateId: string | undefined,
  render: () => Promise<Result>,
): Promise<Result> {
  const started = performance.now();
  const record = (found: Found | undefined, error: ErrorCode | null): void => {
    const facts: RenderLog = {
      id: logId(),
      created_at: new Date().toISOString(),
      status: error ? "error" : "success",
      template_id: found?.revision.templateId ?? templateId ?? null,
      template_name: null,
      document_id: found?.key.id ?? null,
      api_key_id: keyId ?? null,
      duration_ms: Math.round(performance.now() - started),
      size_bytes: found?.revision.sizeBytes ?? null,
      error,
    };
    store.logs.add(workspace, facts, (err) => log.error({ err }, "The render log could not be written"));
  };
  try {
    const result = await render();
    record(result, null);
    return result;
  } catch (failure) {
    // The code alone, since a message may quote the document.
    record(undefined, failure instanceof GalleyError ? failure.code : "internal");
    throw failure;
  }
}

/** A plain date stands for that whole day, in UTC. */
function instant(text: string | undefined, timeOfDay: string): string | undefined {
  return text && new Date(text.includes("T") ? text : `${text}T${timeOfDay}Z`).toISOString();
}

export async function listLogs(
  services: Services,
  caller: Caller,
  { limit, cursor, status, template_id: idOrSlug, from, to }: z.infer<typeof listLogsInput>,
): Promise<z.infer<typeof listLogsOutput>> {
  const template = idOrSlug ? await libraryOf(services, caller).find(["template"], idOrSlug) : undefined;
  const records = await services.store.logs.list(caller.workspace, {
    limit: limit + 1,
    before: cursor,
    status,
    templateId: template?.id ?? idOrSlug,
    from: instant(from, "00:00:00.000"),
    to: instant(to, "23:59:59.999"),
  });
  const { shown: data, ...page } = pageOf(records, limit, ({ id }) => id);
  for (const record of data) record.template_name ??= (await builtInOf(record.template_id ?? undefined))?.name ?? null;
  return { data, ...page };
}
