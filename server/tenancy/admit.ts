import type { Caller, Services } from "../documents/services.ts";
import { needsFullScope } from "./ownership.ts";
import { type Arguments, addsToStorage, assertArgumentsInScope, mayCall } from "./policy.ts";

/** The same services, with the printer and the threads counting their work as this workspace's. */
function servicesFor(services: Services, workspace: string): Services {
  return { ...services, printer: services.printer.for(workspace), workers: services.workers.for(workspace) };
}

/** Lets a call through if the caller's scope and the workspace's limits allow it. */
export async function admit<Input extends Arguments, Result>(
  services: Services,
  caller: Caller,
  tool: string,
  parse: () => Input,
  run: (services: Services, caller: Caller, input: Input) => Promise<Result>,
): Promise<Result> {
  const { workspace } = caller;
  if (!mayCall(caller, tool)) throw needsFullScope(tool);
  const work = async (): Promise<Result> => {
    const input = parse();
    assertArgumentsInScope(caller, tool, input);
    if (addsToStorage(tool, input)) await services.allowances?.assertRoom(workspace);
    return run(servicesFor(services, workspace), caller, input);
  };
  const traffic = tool === "watch_document" ? "polls" : caller.link ? "links" : "calls";
  return services.allowances?.spend(workspace, traffic, work) ?? work();
}

/** The same for a request that a link allows. */
export function admitLink<Result>(
  services: Services,
  workspace: string,
  run: (services: Services) => Promise<Result>,
): Promise<Result> {
  const work = (): Promise<Result> => run(servicesFor(services, workspace));
  return services.allowances?.spend(workspace, "links", work) ?? work();
}
