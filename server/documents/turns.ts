import PQueue from "p-queue";
import { GalleyError } from "../../shared/errors.ts";
import { LIMITS } from "../../shared/limits.ts";

/** Runs one process's writes to a document in order, which spares them from printing again after a lost race. */
export class Turns {
  readonly #queues = new Map<string, PQueue>();

  async take<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    let queue = this.#queues.get(name);
    if (!queue) {
      queue = new PQueue({ concurrency: 1 }).on("idle", () => this.#queues.delete(name));
      this.#queues.set(name, queue);
    }
    if (queue.size >= LIMITS.queuedRenders) {
      throw new GalleyError("busy", "Too many changes to this document are waiting. Try again in a few seconds.");
    }
    return queue.add(work);
  }
}
