// A server whose log and ending a test can see. It leads a process group of its own, as under a shell.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { CLI, temporaryFolder } from "../support/galley.ts";
import { connectWithToken } from "../support/signed-in.ts";

export function dataFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function spawnGalley(args: string[], variables = {}) {
  const env = { ...process.env, GALLEY_DATA_DIR: dataFolder(), GALLEY_FETCH: "off", GALLEY_LOG: "", ...variables };
  const child = spawn(process.execPath, [CLI, ...args], { env, detached: true });
  const ended = once(child, "close").then(([status]) => status);
  let log = "";
  child.stderr.on("data", (chunk) => {
    log += chunk;
  });
  onTestFinished(async () => {
    child.kill("SIGKILL");
    await ended;
  });
  return { child, env, ended, log: () => log };
}

export async function serve(variables = {}, args = ["--port", "0"]) {
  const galley = spawnGalley(["serve", ...args], variables);
  const [line] = await Promise.race([once(createInterface(galley.child.stdout), "line"), galley.ended.then(() => [])]);
  if (!line) throw new Error(galley.log());
  const origin = /(http:\/\/[^/]+)\/mcp\)?$/.exec(line)[1];
  const get = (path: string, headers = {}) => fetch(origin + path, { headers });
  return {
    ...galley,
    origin,
    get,
    connect: (token = "none") => connectWithToken(origin, token),
    /** One series' value. */
    async metric(series: string) {
      const lines = (await (await get("/metrics")).text()).split("\n");
      return Number(lines.find((line) => line.startsWith(`${series} `))?.slice(series.length));
    },
  };
}
