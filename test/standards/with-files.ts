import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { temporaryFolder } from "../support/galley.ts";
import { sharedGalley } from "../support/shared-galley.ts";

/** A shared server whose `addFile` stores bytes and gives their id. */
export function galleyWithFiles() {
  const folder = temporaryFolder();
  afterAll(() => rmSync(folder, { recursive: true }));
  const galley = sharedGalley({ args: ["--root", folder] });
  return Object.assign(galley, {
    async addFile(name: string, bytes: Uint8Array) {
      writeFileSync(join(folder, name), bytes);
      return (await galley.ok("add_file", { file: join(folder, name) })).file_id;
    },
  });
}
