import { signal } from "@preact/signals";
import { messageOf } from "../host/document-tools.ts";

export interface Notice {
  tone: "info" | "error";
  text: string;
  /** Shown as text to copy. */
  link?: string;
  linkLabel?: string;
  action?: { label: string; run: () => void };
}

const BRIEF_MS = 4000;

/** What the view tells the person: one notice on screen, and one line for screen readers. */
export class Notices {
  readonly shown = signal<Notice | undefined>(undefined);
  readonly spoken = signal("");

  show(notice: Notice): void {
    this.shown.value = notice;
    this.spoken.value = notice.text;
  }

  showBriefly(text: string): void {
    const notice: Notice = { tone: "info", text };
    this.show(notice);
    setTimeout(() => this.shown.value === notice && this.dismiss(), BRIEF_MS);
  }

  showError(lead: string, error: unknown): void {
    this.show({ tone: "error", text: `${lead} ${messageOf(error)}` });
  }

  dismiss(): void {
    this.shown.value = undefined;
  }
}
