import PQueue from "p-queue";
import { LIMITS } from "../../shared/limits.ts";
import { busy } from "../tenancy/allowances.ts";

/** Runs one process's writes to one thing in order, which spares them from printing again after a lost race. */
export class Turns {
  readonly #queues = new Map<string, PQueue>();
  readonly #maxWaiting: number;

  constructor(maxWaiting: number = LIMITS.queuedRenders) {
    this.#maxWaiting = maxWaiting;
  }

  async take<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    let queue = this.#queues.get(name);
    if (!queue) {
      queue = new PQueue({ concurrency: 1 }).on("idle", () => this.#queues.delete(name));
      this.#queues.set(name, queue);
    }
    if (queue.size >= this.#maxWaiting) {
      throw busy("Too many changes are waiting.", 5);
    }
    return queue.add(work);
  }
}
