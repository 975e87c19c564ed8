// An owner, a render-only key of the same workspace, and a stranger from another, on one server.
import { expect } from "vitest";
import { startSignedIn } from "../support/signed-in.ts";
import { furnish, SECRET } from "./world.ts";

export async function gather() {
  const server = await startSignedIn();
  async function join(workspace: string, scope: "full" | "render" = "full") {
    const key = await server.createKey(workspace, scope);
    const connection = await server.connect(key);
    return { ...connection, key, own: await connection.ok("render_pdf", { markdown: "Mine" }) };
  }
  const owner = await join("north");
  const [renderKey, stranger, world] = await Promise.all([join("north", "render"), join("south"), furnish(owner)]);
  const expectNoPath = (answer: unknown) => {
    for (const path of [server.dataDir, process.cwd(), "file:/"]) expect(JSON.stringify(answer)).not.toContain(path);
  };
  const expectNothingPrivate = (answer: unknown, shown = SECRET) => {
    for (const word of [SECRET, shown, server.dataDir]) expect(JSON.stringify(answer)).not.toContain(word);
  };
  return { server, join, owner, renderKey, stranger, world, expectNoPath, expectNothingPrivate };
}

export type Party = Awaited<ReturnType<typeof gather>>["owner"];
