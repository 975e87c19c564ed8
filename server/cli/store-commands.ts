import type { Command } from "commander";

export function addStoreCommands(program: Command): void {
  program
    .command("export")
    .description("back up the whole store, which may be in use, to one private file")
    .argument("<file>", "the archive to write, such as galley.tar")
    .action(async (file) => (await import("./archive.ts")).exportTo(file));

  program
    .command("import")
    .description("fill an empty store, of either kind, from an archive")
    .argument("<file>", "what galley export wrote")
    .action(async (file) => (await import("./archive.ts")).importFrom(file));
}
