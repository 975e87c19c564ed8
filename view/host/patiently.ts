import { GalleyError } from "../../shared/errors.ts";

const RETRY_DELAYS_MS = [200, 1000];

/** Hosts may throttle a view's calls, so a failure that is not the server's verdict is tried again. */
export async function patiently<Output>(call: () => Promise<Output>): Promise<Output> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await call();
    } catch (error) {
      if (error instanceof GalleyError && error.code !== "busy") throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return call();
}
