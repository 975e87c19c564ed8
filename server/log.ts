import { pino } from "pino";

const MAX_CAUSES = 3;
const MAX_UNREAD_BYTES = 8 * 2 ** 20;
/** The end of a stack frame in Galley, a dependency or Node, without the folder that Galley is installed in. */
const FRAME = /^\s+at .*?((?:node:|\b(?:dist|node_modules)[/\\])[\w@./\\-]+:\d+):\d+\)?$/;

interface LoggedError {
  type: string;
  code?: string | undefined;
  at?: string[];
  cause?: LoggedError | undefined;
}

/**
 * An error's kind and where it arose. Its message and other fields are left out, because libraries quote their
 * input there: a document's text, a path, a row, a URL or a connection string.
 */
export function describeError(error: unknown, depth = 0): LoggedError {
  if (!(error instanceof Error)) return { type: typeof error };
  const { name, message, stack = "", cause, code } = error as NodeJS.ErrnoException;
  const identifier = (value: unknown): string | undefined => /^[\w-]{1,40}$/.exec(String(value ?? ""))?.[0];
  const frames = stack.replace(message, "").split("\n");
  return {
    type: identifier(name) ?? "Error",
    code: identifier(code),
    at: frames.flatMap((line) => FRAME.exec(line)?.[1] ?? []),
    cause: cause === undefined || depth === MAX_CAUSES ? undefined : describeError(cause, depth + 1),
  };
}

/** A reader that stalls or goes away costs lines, but never holds up or ends the server. */
function write(line: string): void {
  if (process.stderr.writableLength < MAX_UNREAD_BYTES) process.stderr.write(line);
}
process.stderr.on("error", () => undefined);

/** To stderr, because stdout carries MCP. Give an error as `err`, beside a fixed message. */
export const log = pino(
  {
    base: null,
    timestamp: pino.stdTimeFunctions.isoTime,
    level: "warn",
    formatters: { level: (level) => ({ level }) },
    serializers: { err: (error) => describeError(error) },
  },
  { write },
);
