type Message = { touchedAt: number } | { changed: true };

/** Keeps track of which view of a document was touched last. A chat mounts one for every call. */
export class SiblingViews {
  readonly #channel: BroadcastChannel | undefined;
  #touchedAt = 0;
  #siblingTouchedAt = 0;

  /** `onChanged` runs in the leading view when a change made in another is stored. */
  constructor(documentId: string, onChanged: () => void) {
    try {
      this.#channel = new BroadcastChannel(`galley:${documentId}`);
    } catch {
      // Some sandboxes refuse a channel. Each view then speaks for its own changes only.
      return;
    }
    this.#channel.onmessage = ({ data }: MessageEvent<Message>) => {
      if ("touchedAt" in data) this.#siblingTouchedAt = Math.max(this.#siblingTouchedAt, data.touchedAt);
      else if (this.isLeading) onChanged();
    };
  }

  get isLeading(): boolean {
    return this.#touchedAt > this.#siblingTouchedAt;
  }

  touch(): void {
    this.#touchedAt = Math.max(Date.now(), this.#siblingTouchedAt + 1);
    this.#post({ touchedAt: this.#touchedAt });
  }

  announceChange(): void {
    this.#post({ changed: true });
  }

  #post(message: Message): void {
    this.#channel?.postMessage(message);
  }
}
