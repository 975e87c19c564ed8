/** An `AbortSignal`, whose type is Node's or the DOM's. */
interface Signal {
  readonly aborted: boolean;
  readonly reason: unknown;
  addEventListener(type: "abort", listener: () => void): void;
  removeEventListener(type: "abort", listener: () => void): void;
}

/** Settles with the work, or rejects with the reason of the first signal that aborts. */
export function abortable<Result>(work: Promise<Result>, ...signals: Signal[]): Promise<Result> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => {
      const aborted = signals.find((signal) => signal.aborted);
      if (aborted) reject(aborted.reason);
    };
    for (const signal of signals) signal.addEventListener("abort", onAbort);
    onAbort();
    work.then(resolve, reject).finally(() => {
      for (const signal of signals) signal.removeEventListener("abort", onAbort);
    });
  });
}
