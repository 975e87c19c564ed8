import { rmSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { CLI, temporaryFolder } from "../support/galley.ts";
import { connectOverStdio, peerCommand } from "./peer.ts";
import { printHeading, printRow, race } from "./timing.ts";

async function toToolList(args: string[], env = {}) {
  const startedAt = performance.now();
  const client = await connectOverStdio(args, env);
  await client.listTools();
  const time = performance.now() - startedAt;
  await client.close();
  await delay(200);
  return time;
}

export async function benchStart() {
  const folder = temporaryFolder();
  const command = peerCommand(folder);
  const { peer, galley } = await race(
    { peer: () => toToolList(command), galley: () => toToolList([CLI, "stdio"], { GALLEY_DATA_DIR: folder }) },
    11,
  );
  printHeading("Start", "Peer viewer");
  printRow("Process start to tool list", peer, galley);
  rmSync(folder, { recursive: true });
}
