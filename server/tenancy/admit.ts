import type { Caller, Services } from "../documents/services.ts";
import type { ToolFacts } from "../mcp/tool.ts";

export function admit<Result>(
  _services: Services,
  _caller: Caller,
  _tool: ToolFacts,
  work: () => Promise<Result>,
): Promise<Result> {
  return work();
}
