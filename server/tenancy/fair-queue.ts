import { abortable } from "../../shared/abortable.ts";

interface Lane {
  waiting: Set<() => void>;
  running: number;
}

/**
 * Shares a few places among workspaces. A free place goes to the one that holds the fewest, and among equals they take
 * turns. One more place is kept for a workspace that holds none, so that another's slow jobs cannot shut it out.
 */
export class FairQueue {
  readonly #places: number;
  /** In the order of their turns. */
  readonly #lanes = new Map<string, Lane>();
  #running = 0;

  constructor(places: number) {
    this.#places = places;
  }

  get running(): number {
    return this.#running;
  }

  /** With no workspace named, the jobs of all. */
  waiting(workspace?: string): number {
    if (workspace !== undefined) return this.#lanes.get(workspace)?.waiting.size ?? 0;
    return [...this.#lanes.values()].reduce((sum, lane) => sum + lane.waiting.size, 0);
  }

  /** If the signal aborts, the job gives up its place or its turn at once. */
  async add<Result>(workspace: string, job: () => Promise<Result>, ...signals: AbortSignal[]): Promise<Result> {
    const lane = this.#lanes.get(workspace) ?? { waiting: new Set(), running: 0 };
    this.#lanes.set(workspace, lane);
    let start = (): void => undefined;
    const turn = new Promise<void>((resolve) => {
      start = resolve;
    });
    lane.waiting.add(start);
    this.#fillPlaces();
    try {
      await abortable(turn, ...signals);
      return await abortable(job(), ...signals);
    } finally {
      if (!lane.waiting.delete(start)) {
        lane.running--;
        this.#running--;
      }
      if (lane.running + lane.waiting.size === 0) this.#lanes.delete(workspace);
      this.#fillPlaces();
    }
  }

  #fillPlaces(): void {
    for (;;) {
      const [next] = [...this.#lanes]
        .filter(([, { waiting }]) => waiting.size > 0)
        .sort(([, a], [, b]) => a.running - b.running);
      if (!next) return;
      const [workspace, lane] = next;
      const [start] = lane.waiting;
      if (!start || this.#running >= this.#places + (lane.running === 0 ? 1 : 0)) return;
      lane.waiting.delete(start);
      lane.running++;
      this.#running++;
      this.#lanes.delete(workspace);
      this.#lanes.set(workspace, lane);
      start();
    }
  }
}
