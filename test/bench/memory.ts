import { execFileSync } from "node:child_process";
import { descendants } from "../support/processes.ts";

/** Resident memory of the server and its browser. Pages that processes share count once for each. */
export function megabytes(server: number) {
  const pids = [server, ...descendants(server).map(({ pid }) => pid)];
  const sizes = execFileSync("ps", ["-o", "rss=", "-p", pids.join(",")], { encoding: "utf8" });
  return Math.round(
    sizes
      .trim()
      .split(/\s+/)
      .reduce((sum, size) => sum + Number(size), 0) / 1024,
  );
}
