import { abortable } from "../../shared/abortable.ts";
import type { Services } from "../documents/services.ts";
import { log } from "../log.ts";
import { isDraining } from "./drain.ts";

const ANSWER_MS = 3000;
const REUSE_MS = 1000;

/** Anyone may ask, so however many do, the store and the browser are tried at most once a second. */
export function readiness({ store, printer }: Services): () => Promise<boolean> {
  const parts = { store: () => store.check(), browser: () => printer.tabs.ping() };
  const works = async ([part, ping]: [string, () => Promise<void>]): Promise<boolean> => {
    try {
      await abortable(ping(), AbortSignal.timeout(ANSWER_MS));
      return true;
    } catch (err) {
      log.warn({ part, err }, "Not ready");
      return false;
    }
  };
  let latest: Promise<boolean> | undefined;
  const check = async (): Promise<boolean> => {
    const answers = await Promise.all(Object.entries(parts).map(works));
    setTimeout(() => {
      latest = undefined;
    }, REUSE_MS).unref();
    return answers.every(Boolean);
  };
  return async () => {
    if (isDraining()) return false;
    latest ??= check();
    return latest;
  };
}
