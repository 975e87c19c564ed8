// How the thread that edits a file asks the main thread, which has the browser, for lettering.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { BroadcastChannel } from "node:worker_threads";
import { errorFromText, errorToText } from "../../shared/errors.ts";
import { asGalleyError } from "../failures.ts";
import type { Lettered, LetteringJob } from "../print/letterer.ts";
import type { Outcome } from "../workers/thread.ts";

export type Letter = (job: LetteringJob) => Promise<Lettered>;

/** Answers on a line of its own for as long as the work lasts. */
export async function withLetteringLine<Result>(
  letter: Letter,
  work: (line: string) => Promise<Result>,
): Promise<Result> {
  const channel = new BroadcastChannel(randomUUID());
  let isOpen = true;
  channel.onmessage = async (message) => {
    const outcome: Outcome<Lettered> = await letter(message.data).then(
      (result) => ({ result }),
      (error) => ({ refusal: errorToText(asGalleyError(error)) }),
    );
    if (isOpen) channel.postMessage(outcome);
  };
  try {
    return await work(channel.name);
  } finally {
    isOpen = false;
    channel.close();
  }
}

/** One job at a time. */
export async function askForLettering(line: string, job: LetteringJob): Promise<Lettered> {
  const channel = new BroadcastChannel(line);
  channel.postMessage(job);
  const [{ data }] = await once(channel as unknown as EventTarget, "message").finally(() => channel.close());
  const outcome: Outcome<Lettered> = data;
  if ("refusal" in outcome) throw errorFromText(outcome.refusal);
  return outcome.result;
}
