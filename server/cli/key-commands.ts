import { type Command, Option } from "commander";

export function addKeyCommands(program: Command): void {
  const keys = program.command("keys").description("make, list and revoke the keys that people sign in with");
  keys
    .command("create")
    .description("make a key and print it, once")
    .argument("<name>", "who or what will use it")
    .option("--workspace <name>", "the workspace that it joins, which is made if it is new")
    .addOption(new Option("--scope <scope>", "what it may do").choices(["full", "render"]).default("full"))
    .action(async (name, options) => (await import("./keys.ts")).create(name, options));
  keys
    .command("list")
    .description("list the keys, without their secrets")
    .action(async () => (await import("./keys.ts")).list());
  keys
    .command("revoke")
    .description("end a key, and every sign-in that was made with it")
    .argument("<key>", "its id, its name or the key itself")
    .action(async (key) => (await import("./keys.ts")).revoke(key));
}
