import { signal } from "@preact/signals";
import type { z } from "zod";
import type { Summary } from "../../shared/summary.ts";
import type { pdfChoicesSchema } from "../../shared/tools/opening.ts";
import { callServer, messageOf } from "../host/document-tools.ts";
import type { Host } from "../host/host.ts";
import { uploadInParts } from "./upload.ts";

export type Choice = Pick<Summary, "document_id" | "filename" | "page_count">;
export type Choices = z.infer<typeof pdfChoicesSchema>;

const TYPING_PAUSE_MS = 200;

interface Task {
  label: string;
  /** From 0 to 1, if it is known. */
  progress?: number;
  stop: AbortController;
}

/** Lets the person choose a stored document, a file under a root, or a file on their device. */
export class Picker {
  readonly host: Host;
  readonly choices = signal<Choices | undefined>(undefined);
  readonly query = signal("");
  readonly task = signal<Task | undefined>(undefined);
  readonly problem = signal("");
  readonly choose: (choice: Choice) => void;
  #typing: ReturnType<typeof setTimeout> | undefined;

  constructor(host: Host, onChosen: (choice: Choice) => void) {
    this.host = host;
    this.choose = onChosen;
  }

  async list(): Promise<void> {
    const query = this.query.value;
    try {
      const choices = await callServer(this.host, "list_choices", { query: query.trim() || undefined });
      if (query === this.query.value) this.choices.value = choices;
    } catch (error) {
      this.problem.value = messageOf(error);
    }
  }

  filter(query: string): void {
    this.query.value = query;
    this.problem.value = "";
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => void this.list(), TYPING_PAUSE_MS);
  }

  openPath(path: string, name: string): Promise<void> {
    return this.#run(name, () => callServer(this.host, "open_choice", { path }));
  }

  upload(file: File): Promise<void> {
    return this.#run(file.name, async (task) => {
      const show = (progress: number): void => {
        this.task.value = { ...task, progress };
      };
      const uploadId = await uploadInParts(this.host, file, show, task.stop.signal);
      this.task.value = task;
      return callServer(this.host, "open_choice", { upload_id: uploadId, filename: file.name });
    });
  }

  cancel(): void {
    this.task.value?.stop.abort();
    this.task.value = undefined;
  }

  async #run(name: string, open: (task: Task) => Promise<Choice>): Promise<void> {
    this.cancel();
    const task = { label: `Opening ${name}…`, stop: new AbortController() };
    this.task.value = task;
    this.problem.value = "";
    try {
      const choice = await open(task);
      if (!task.stop.signal.aborted) this.choose(choice);
    } catch (error) {
      if (task.stop.signal.aborted) return;
      this.task.value = undefined;
      this.problem.value = `${name} was not opened. ${messageOf(error)}`;
    }
  }
}
