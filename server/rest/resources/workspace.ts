// Logs, statistics and settings.
import { z } from "zod";
import { LIMITS } from "../../../shared/limits.ts";
import { settingsOutput } from "../../../shared/tools/settings.ts";
import { listLogsOutput } from "../../../shared/tools/templates.ts";
import type { Caller, Services } from "../../documents/services.ts";
import { libraryOf } from "../../templates/library/records.ts";
import { type Route, route } from "../route.ts";

const HOUR_MS = 60 * 60 * 1000;
const HOURS = { "1h": 1, "24h": 24, "7d": 7 * 24, "30d": 30 * 24 };

const statsInput = z.object({
  period: z
    .enum(Object.keys(HOURS) as (keyof typeof HOURS)[])
    .optional()
    .describe(`Default: all that the log holds, which is ${LIMITS.logDays} days or ${LIMITS.logRecords} renders`),
});

const statsSchema = z
  .object({
    templates: z.int(),
    total_renders: z.int(),
    success_rate: z.int().describe("Per cent"),
    avg_duration_ms: z.int(),
    total_size_bytes: z.int(),
  })
  .meta({ title: "Stats" });

async function stats(
  services: Services,
  caller: Caller,
  { period }: z.infer<typeof statsInput>,
): Promise<z.infer<typeof statsSchema>> {
  const from = period && new Date(Date.now() - HOURS[period] * HOUR_MS).toISOString();
  const { renders, successes, durationMs, sizeBytes } = await services.store.logs.totals(caller.workspace, from);
  return {
    templates: await libraryOf(services, caller).count("template"),
    total_renders: renders,
    // Rounded down, so that 100 means that nothing failed.
    success_rate: renders > 0 ? Math.floor((100 * successes) / renders) : 100,
    avg_duration_ms: renders > 0 ? Math.round(durationMs / renders) : 0,
    total_size_bytes: sizeBytes,
  };
}

export const WORKSPACE_ROUTES: Route[] = [
  route("list_logs", {
    method: "GET",
    path: "/logs",
    name: "getLogs",
    summary: "List renders, newest first",
    output: listLogsOutput.extend({ next_cursor: z.string().nullable() }),
    answer: async ({ invoke, input }) => ({ next_cursor: null, ...(await invoke(input)) }),
  }),
  route("list_logs", {
    method: "GET",
    path: "/stats",
    name: "getStats",
    summary: "Count templates and renders",
    input: statsInput,
    output: statsSchema,
    answer: ({ admitted }) => admitted(statsInput, stats),
  }),
  route("get_info", {
    method: "GET",
    path: "/settings",
    name: "getSettings",
    summary: "Get the saved seller, bank details, logo, time zone and numbering",
    input: z.object({}),
    output: settingsOutput,
    answer: async ({ invoke }) => ({ settings: (await invoke({})).settings }),
  }),
  route("update_settings", {
    method: "PATCH",
    path: "/settings",
    name: "updateSettings",
    summary: "Change the settings that are given. Null removes one",
  }),
];
