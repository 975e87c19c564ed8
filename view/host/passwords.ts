import { signal } from "@preact/signals";
import { GalleyError } from "../../shared/errors.ts";

export type Prompt = "asking" | "checking" | "wrong";

/** A document's passwords, which live in this object only. Each revision may have its own. */
export class Passwords {
  readonly latest = signal<string | undefined>(undefined);
  /** Set while calls wait for the person. */
  readonly prompt = signal<Prompt | undefined>(undefined);
  readonly #accepted = new Set<string | undefined>();
  readonly #waiting: ((isAnswered: boolean) => void)[] = [];
  #isDeclined = false;

  /** Those worth trying, the likeliest first. */
  get known(): (string | undefined)[] {
    return [...new Set([this.latest.peek(), ...this.#accepted, undefined])];
  }

  enter(password: string): void {
    this.latest.value = password;
    if (this.prompt.value) this.prompt.value = "checking";
    for (const resume of this.#waiting.splice(0)) resume(true);
  }

  /** The calls that follow from this one fail too. The person is asked again only once they do something. */
  decline(): void {
    this.#isDeclined = true;
    const forget = (): void => {
      this.#isDeclined = false;
    };
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, forget, { once: true, capture: true });
    this.prompt.value = undefined;
    for (const resume of this.#waiting.splice(0)) resume(false);
  }

  /** Makes a call with each known password and then, if it may, with each that the person enters. */
  async unlock<Output>(send: (password?: string) => Promise<Output>, mayAsk: boolean): Promise<Output> {
    const refused = new Set<string | undefined>();
    let hasAsked = false;
    let refusal: unknown;
    try {
      for (;;) {
        const untried = this.known.filter((password) => !refused.has(password));
        if (untried.length === 0) {
          if (!mayAsk || this.#isDeclined || !(await this.#ask(hasAsked))) throw refusal;
          hasAsked = true;
          continue;
        }
        const [password] = untried;
        try {
          const output = await send(password);
          this.#accepted.add(password);
          return output;
        } catch (error) {
          if (!(error instanceof GalleyError && error.code === "password")) throw error;
          refused.add(password);
          refusal ??= error;
        }
      }
    } finally {
      if (hasAsked && this.#waiting.length === 0) this.prompt.value = undefined;
    }
  }

  #ask(wasWrong: boolean): Promise<boolean> {
    this.prompt.value = wasWrong ? "wrong" : (this.prompt.peek() ?? "asking");
    return new Promise((resume) => this.#waiting.push(resume));
  }
}
