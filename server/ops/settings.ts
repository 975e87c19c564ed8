import { invalid } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";
import { log } from "../log.ts";

/** Long enough for a render that began just before the signal. */
const SHUTDOWN_MS = LIMITS.renderMs + 5000;

export interface ShutdownTimes {
  /** How long new requests are still served after readiness fails. */
  delayMs: number;
  /** How long the work in flight may take after that. */
  timeoutMs: number;
}

function millisecondsIn(variable: string, otherwise: number): number {
  const given = process.env[variable];
  if (!given) return otherwise;
  const seconds = Number(given);
  if (!(seconds >= 0 && seconds <= 3600)) throw invalid(`${variable}: give a number of seconds, from 0 to 3600.`);
  return seconds * 1000;
}

export function shutdownTimes(): ShutdownTimes {
  return {
    delayMs: millisecondsIn("GALLEY_SHUTDOWN_DELAY", 0),
    timeoutMs: millisecondsIn("GALLEY_SHUTDOWN_TIMEOUT", SHUTDOWN_MS),
  };
}

export function setLogLevel(otherwise: "info" | "warn"): void {
  const levels = [...Object.keys(log.levels.values), "silent"];
  const level = process.env.GALLEY_LOG?.toLowerCase() || otherwise;
  if (!levels.includes(level)) throw invalid(`GALLEY_LOG: give one of ${levels.join(", ")}.`);
  log.level = level;
}
