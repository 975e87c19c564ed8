import { constants } from "node:os";
import { setTimeout as delay } from "node:timers/promises";
import { log } from "../log.ts";
import { startDraining, workFinished } from "./drain.ts";
import { shutdownTimes } from "./settings.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** Under `npm start` or `npx` one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 500;
const LOG_FLUSH_MS = 1000;

export interface Stoppable {
  /** Absent for a command, which a signal ends at once. */
  stopAccepting?: (() => Promise<void>) | undefined;
  close(): Promise<void>;
}

function flushed(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write("", resolve));
}

function abandon(message: string, err?: unknown): never {
  log.error({ err }, message);
  // Playwright's exit hook kills the browser and removes its profile.
  process.exit(1);
}

/** Ends the process in good order on a signal, or when the function that it gives is called. */
export function closeOnSignals({ stopAccepting, close }: Stoppable): () => void {
  if (!stopAccepting) {
    for (const signal of SIGNALS) process.on(signal, () => process.exit(128 + constants.signals[signal]));
    return () => process.exit();
  }
  const { delayMs, timeoutMs } = shutdownTimes();
  let startedAt: number | undefined;

  const shutDown = async (signal?: NodeJS.Signals): Promise<void> => {
    startDraining();
    log.info({ signal }, "Shutting down");
    setTimeout(() => abandon("Work was still running at the shutdown's deadline"), delayMs + timeoutMs);
    if (delayMs > 0) await delay(delayMs);
    await stopAccepting();
    await workFinished();
    await close();
    log.info("Stopped");
    await Promise.all([flushed(process.stdout), Promise.race([flushed(process.stderr), delay(LOG_FLUSH_MS)])]);
    process.exit(0);
  };
  const begin = (signal?: NodeJS.Signals): void => {
    if (startedAt === undefined) {
      startedAt = performance.now();
      shutDown(signal).catch((error) => abandon("The shutdown failed", error));
    } else if (signal && performance.now() - startedAt > ECHO_MS) abandon("A second signal forced the shutdown");
  };

  for (const signal of SIGNALS) process.on(signal, () => begin(signal));
  // Node's own report would print the error's message.
  process.on("uncaughtException", (error) => abandon("An unexpected fault ended Galley", error));
  return () => begin();
}
