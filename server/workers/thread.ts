import { Console } from "node:console";
import { Writable } from "node:stream";
import { errorToText, GalleyError } from "../../shared/errors.ts";
import * as tasks from "./tasks.ts";

// Libraries warn here with pieces of the document, which belong neither in the log nor on MCP's stdout.
globalThis.console = new Console(new Writable({ write: (_chunk, _encoding, done) => done() }));

/** An error loses its class on the way between threads, so a refusal travels as text. */
export type Outcome<Result> = { result: Result } | { refusal: string };

export default async function runTask({
  name,
  input,
}: {
  name: keyof typeof tasks;
  input: never;
}): Promise<Outcome<unknown>> {
  try {
    // biome-ignore lint/performance/noDynamicNamespaceImportAccess: nothing bundles the server.
    return { result: await tasks[name](input) };
  } catch (error) {
    if (error instanceof GalleyError) return { refusal: errorToText(error) };
    throw error;
  }
}
