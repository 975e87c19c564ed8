import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Finding } from "../../shared/findings.ts";
import type { Summary } from "../../shared/summary.ts";
import { findingKey } from "./report.ts";
import type { Viewport } from "./viewport.ts";

export type Panel = "adjust" | "findings" | "data" | "finalize" | "edit" | "history" | "invoice";

/** Which panel is open, and which finding is picked in it. */
export class Panels {
  readonly #summary: ReadonlySignal<Summary | undefined>;
  readonly #viewport: Viewport;
  readonly #chosen = signal<Panel | undefined>(undefined);
  readonly #picked = signal<Finding | undefined>(undefined);

  constructor(summary: ReadonlySignal<Summary | undefined>, viewport: Viewport) {
    this.#summary = summary;
    this.#viewport = viewport;
  }

  readonly findings = computed(() => this.#summary.value?.findings ?? []);

  readonly isFinal = computed(() => this.#summary.value?.finalized_at !== undefined);

  readonly open = computed(() => {
    const chosen = this.#chosen.value;
    if (chosen === "findings") return this.findings.value.length > 0 ? chosen : undefined;
    if (chosen === "history" || chosen === "invoice") return chosen;
    const isPossible = chosen === "adjust" || chosen === "edit" || this.#summary.value?.has_data;
    return isPossible && !this.isFinal.value ? chosen : undefined;
  });

  /** The pick follows its fault into the next revision, or falls to the worst that is left. */
  readonly selected = computed(() => {
    if (this.open.value !== "findings") return undefined;
    const findings = this.findings.value;
    const picked = this.#picked.value;
    if (!picked || findings.includes(picked)) return picked ?? findings[0];
    return findings.find((finding) => findingKey(finding) === findingKey(picked)) ?? findings[0];
  });

  /** The offer to pull a nearly empty last page back. */
  readonly fitOffer = computed(() =>
    this.isFinal.value
      ? undefined
      : this.findings.value.find(({ adjustment }) => adjustment?.format.fit_pages)?.adjustment,
  );

  toggle(panel: Panel): void {
    this.#chosen.value = this.open.value === panel ? undefined : panel;
    if (this.selected.value) this.select(this.selected.value);
  }

  close(): void {
    this.#chosen.value = undefined;
  }

  select(finding: Finding): void {
    batch(() => {
      this.#picked.value = finding;
      this.#viewport.show(finding);
    });
  }
}
