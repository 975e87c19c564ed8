import { signal } from "@preact/signals";

/** A pause between keys that is still typing. */
const TYPING_MS = 2000;
const TEXT_FIELDS = 'textarea, [contenteditable], input:not([type="radio"], [type="checkbox"], [type="range"])';

/** Whether the person can see this view, and what their hands are doing in it. */
export class Person {
  /** False in a tab at the back, and in a chat that is scrolled elsewhere. */
  readonly canSee = signal(false);
  /** When they last came to the view or used it. */
  readonly lastPresentAt = signal(Date.now());
  #lastKeyAt = 0;
  #isPressing = false;

  constructor(closed: AbortSignal) {
    const listen = (type: string, listener: (event: Event) => void): void =>
      addEventListener(type, listener, { capture: true, passive: true, signal: closed });
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      listen(type, (event) => {
        this.#isPressing = (event as PointerEvent).buttons > 0 && type !== "pointercancel";
      });
    }
    // A press can end outside the frame, unheard.
    listen("blur", ({ target }) => {
      if (target === window) this.#isPressing = false;
    });
    for (const type of ["keydown", "input"]) {
      listen(type, () => {
        this.#lastKeyAt = Date.now();
      });
    }
    for (const type of ["pointerdown", "keydown", "wheel"]) listen(type, () => this.#arrive());

    let isInView = false;
    const look = (): void => {
      const canSee = isInView && !document.hidden;
      if (canSee && !this.canSee.value) this.#arrive();
      this.canSee.value = canSee;
    };
    const observer = new IntersectionObserver((entries) => {
      isInView = entries.at(-1)?.isIntersecting ?? false;
      look();
    });
    observer.observe(document.documentElement);
    listen("visibilitychange", look);
    closed.addEventListener("abort", () => observer.disconnect());
  }

  /** In the middle of typing, drawing or dragging. */
  get isAtWork(): boolean {
    const isTyping = Date.now() - this.#lastKeyAt < TYPING_MS;
    return this.#isPressing || isTyping || document.querySelector("[data-unfinished]") !== null;
  }

  /** Going to another page would take their field away. */
  get isInField(): boolean {
    return document.hasFocus() && (document.activeElement?.matches(TEXT_FIELDS) ?? false);
  }

  #arrive(): void {
    this.lastPresentAt.value = Date.now();
  }
}
