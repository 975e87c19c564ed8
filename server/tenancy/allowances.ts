// What one workspace may use: calls a minute, calls at once, and bytes stored.
import { LRUCache } from "lru-cache";
import { GalleyError, invalid } from "../../shared/errors.ts";
import { plural, quote } from "../../shared/wording.ts";
import type { Usage } from "../../storage/tenancy-usage.ts";

const MINUTE_MS = 60_000;
const MIB = 2 ** 20;

/** This far from the limit, a count from a few seconds ago will do, and a render reads nothing. */
const AMPLE_BYTES = 1024 * MIB;
const AMPLE_MS = 10_000;

export interface WorkspaceLimits {
  callsPerMinute: number;
  callsAtOnce: number;
  storedBytes: number;
}

/** Each is counted apart, so that neither open views nor the holders of links use up the workspace's own calls. */
export type Traffic = "calls" | "polls" | "links";

/** Without sign-in there is one user, who has no limit that they did not set. */
export function readLimits(env: NodeJS.ProcessEnv, { hasSignIn }: { hasSignIn: boolean }): WorkspaceLimits {
  const read = (name: string, standard: number): number => {
    const text = env[name]?.trim().toLowerCase();
    if (!text) return hasSignIn ? standard : Infinity;
    if (text === "off") return Infinity;
    if (/^[1-9]\d*$/.test(text)) return Number(text);
    throw invalid(`${name}: ${quote(text)} is not a limit. Give a whole number above 0, or "off".`);
  };
  return {
    callsPerMinute: read("GALLEY_CALLS_PER_MINUTE", 12_000),
    callsAtOnce: read("GALLEY_CALLS_AT_ONCE", 128),
    storedBytes: read("GALLEY_STORAGE_MIB", 20 * 1024) * MIB,
  };
}

export function busy(cause: string, retryAfterSeconds: number): GalleyError {
  return new GalleyError("busy", `${cause} Try again in ${plural(retryAfterSeconds, "second")}.`, {
    retryAfterSeconds,
  });
}

interface Meter {
  running: number;
  /** Calls that count against the rate. They drain evenly, a minute's worth in a minute. */
  recent: number;
  drainedAt: number;
}

export class Allowances {
  readonly limits: WorkspaceLimits;
  readonly #usage: Usage;
  readonly #meters = new Map<string, Meter>();
  readonly #ample = new LRUCache<string, true>({ max: 10_000, ttl: AMPLE_MS });
  readonly #tidied = new LRUCache<string, true>({ max: 10_000, ttl: MINUTE_MS });

  constructor(usage: Usage, limits: WorkspaceLimits) {
    this.#usage = usage;
    this.limits = limits;
  }

  /** Does the work, or refuses at once. A refusal uses up nothing. */
  async spend<Result>(workspace: string, traffic: Traffic, work: () => Promise<Result>): Promise<Result> {
    const { callsPerMinute, callsAtOnce } = this.limits;
    const meter = this.#meter(`${traffic}/${workspace}`);
    const noun = traffic === "links" ? "link request" : "call";
    if (meter.running >= callsAtOnce)
      throw busy(`This workspace is at its limit of ${plural(callsAtOnce, noun)} at once.`, 1);
    const excess = meter.recent + 1 - callsPerMinute;
    if (excess > 0) {
      const cause = `This workspace is at its limit of ${plural(callsPerMinute, noun)} a minute.`;
      throw busy(cause, Math.ceil((excess / callsPerMinute) * 60));
    }
    meter.recent++;
    meter.running++;
    try {
      return await work();
    } finally {
      meter.running--;
    }
  }

  async assertRoom(workspace: string): Promise<void> {
    const { storedBytes } = this.limits;
    if (storedBytes === Infinity || this.#ample.has(workspace)) return;
    const estimate = await this.#usage.bytesOf(workspace);
    const used = estimate < storedBytes ? estimate : await this.#recount(workspace);
    if (storedBytes - used > AMPLE_BYTES) this.#ample.set(workspace, true);
    if (used < storedBytes) return;
    const cause = `This workspace is full: it stores ${(used / MIB).toFixed(1)} MiB, and its limit is ${storedBytes / MIB} MiB.`;
    const wayOut =
      "Try again once you have deleted documents, files or templates, or the operator has raised the limit.";
    throw new GalleyError("too_large", `${cause} ${wayOut}`);
  }

  /** Nobody is refused on an estimate. */
  async #recount(workspace: string): Promise<number> {
    await this.#usage.flush();
    if (!this.#tidied.has(workspace)) {
      this.#tidied.set(workspace, true);
      await this.#usage.dropOrphans(workspace, new Date(Date.now() - MINUTE_MS));
    }
    return this.#usage.bytesOf(workspace);
  }

  #meter(name: string): Meter {
    const now = performance.now();
    const meter = this.#meters.get(name) ?? { running: 0, recent: 0, drainedAt: now };
    this.#meters.set(name, meter);
    if (now > meter.drainedAt) {
      meter.recent = Math.max(0, meter.recent - ((now - meter.drainedAt) / MINUTE_MS) * this.limits.callsPerMinute);
      meter.drainedAt = now;
    }
    return meter;
  }
}
