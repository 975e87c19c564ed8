import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Comparison, HistoryEntry } from "../../shared/tools/history.ts";
import { messageOf } from "../host/document-tools.ts";
import type { Session } from "../state/session.ts";
import { Follower } from "./follower.ts";

export type SideName = "before" | "after";

/** Two revisions being compared. It has neither result nor problem while the server works. */
export interface Compared extends Record<SideName, number> {
  result?: Comparison;
  problem?: string;
}

/** The list of revisions, which of them is on screen, and the comparison of two. */
export class History {
  readonly follower: Follower;
  /** Newest first, with none missing between the first and the last. */
  readonly entries = signal<readonly HistoryEntry[]>([]);
  readonly problem = signal<string | undefined>(undefined);
  readonly compared = signal<Compared | undefined>(undefined);
  readonly side = signal<SideName>("after");
  /** The index of the difference that is picked. */
  readonly picked = signal(0);
  readonly isRestoring = signal(false);
  readonly #session: Session;
  readonly #chosen = signal<number | undefined>(undefined);
  #loading: Promise<void> = Promise.resolve();

  readonly latest = computed(() => this.#session.revisions.latest.value?.summary.revision ?? 0);
  /** The revision that is on screen, or on its way there. */
  readonly wanted = computed(() => this.compared.value?.[this.side.value] ?? this.#chosen.value ?? this.latest.value);

  constructor(session: Session) {
    this.#session = session;
    this.follower = new Follower(session);
    effect(() => {
      if (session.panels.open.value !== "history") this.choose(undefined);
      else if (this.latest.value) untracked(() => this.load("newer"));
    });
    effect(() => {
      const shown = session.revisions.summary.value?.revision;
      if (shown && shown !== this.wanted.value && !this.isRestoring.value) untracked(() => this.#showWanted());
    });
  }

  close(): void {
    this.follower.close();
  }

  load(which: "newer" | "older"): void {
    this.#loading = this.#loading.then(async () => {
      const known = this.entries.value;
      const upTo = which === "newer" ? this.latest.value : (known.at(-1)?.revision ?? 0) - 1;
      if (upTo < 1 || upTo === known[0]?.revision) return;
      try {
        const { revisions } = await this.#session.tools.call("read_history", { up_to: upTo });
        const older = known.filter(({ revision }) => revision < (revisions.at(-1)?.revision ?? 0));
        const isJoined = older[0]?.revision === upTo - revisions.length;
        this.entries.value = which === "older" ? [...known, ...revisions] : [...revisions, ...(isJoined ? older : [])];
        this.problem.value = undefined;
      } catch (error) {
        this.problem.value = messageOf(error);
      }
    });
  }

  /** Shows a revision by itself. With none, the latest, now and as others come. */
  choose(revision: number | undefined): void {
    batch(() => {
      this.compared.value = undefined;
      this.#chosen.value = revision === this.latest.peek() ? undefined : revision;
    });
    if (revision && revision <= (this.entries.peek().at(-1)?.revision ?? 0) + 1) this.load("older");
  }

  endComparison(): void {
    this.compared.value = undefined;
  }

  async compare(one: number, other: number): Promise<void> {
    const asked: Compared = { before: Math.min(one, other), after: Math.max(one, other) };
    batch(() => {
      this.compared.value = asked;
      this.side.value = "after";
    });
    const { tools } = this.#session;
    const others = tools.passwords.known.filter((password) => password !== undefined).slice(1, 11);
    const input = { from: asked.before, to: asked.after, ...(others.length > 0 && { other_passwords: others }) };
    const outcome = await tools.call("compare_revisions", input).then(
      (result) => ({ result }),
      (error: unknown) => ({ problem: messageOf(error) }),
    );
    if (this.compared.value !== asked) return;
    this.compared.value = { ...asked, ...outcome };
    this.pick(0);
  }

  pick(index: number): void {
    this.picked.value = index;
    const difference = this.compared.value?.result?.differences[index];
    if (!difference) return;
    // What was added or removed can be seen on one side only.
    const other = this.side.value === "after" ? "before" : "after";
    const hasNothing = (side: SideName): boolean => difference[side].marks.length === 0;
    this.showSide(hasNothing(this.side.value) && !hasNothing(other) ? other : this.side.value);
  }

  showSide(side: SideName): void {
    this.side.value = side;
    void this.#session.adjuster.enqueue(async () => {
      const place = this.compared.value?.result?.differences[this.picked.value]?.[this.side.value];
      if (place) this.#session.viewport.show(place.marks[0] ?? place);
    });
  }

  async restore(revision: number): Promise<void> {
    const { adjuster, notices } = this.#session;
    if (this.isRestoring.value) return;
    this.isRestoring.value = true;
    try {
      const restored = await adjuster.edit({ operations: [{ type: "restore", revision }] });
      this.choose(undefined);
      notices.showBriefly(`Revision ${revision} is restored, as revision ${restored.revision}.`);
    } catch (error) {
      notices.showError("It was not restored.", error);
      await adjuster.catchUp();
    } finally {
      this.isRestoring.value = false;
    }
  }

  #showWanted(): void {
    const { adjuster, revisions, notices } = this.#session;
    void adjuster.enqueue(async () => {
      try {
        await revisions.lookAt(this.wanted.value);
      } catch (error) {
        notices.showError("That revision could not be shown.", error);
        this.choose(revisions.summary.value?.revision);
      }
    });
  }
}
