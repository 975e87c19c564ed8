// Whether this process is shutting down, and the work that it must finish first.

let draining = false;
let inFlight = 0;
let onIdle: (() => void) | undefined;

/** True once shutdown has begun. Work that a later call can resume should then stop. */
export function isDraining(): boolean {
  return draining;
}

/** Holds up the shutdown until the function that it gives is called. */
export function beginWork(): () => void {
  inFlight++;
  return () => {
    if (--inFlight === 0) onIdle?.();
  };
}

export function startDraining(): void {
  draining = true;
}

export function workFinished(): Promise<void> {
  return new Promise((resolve) => {
    onIdle = resolve;
    if (inFlight === 0) resolve();
  });
}
