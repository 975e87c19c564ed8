import { execFileSync } from "node:child_process";

/** The living processes below one that a test started. */
export function descendants(root: number) {
  const all = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,stat=,command="], { encoding: "utf8" })
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/))
    .map(([pid, parent, state, ...command]) => ({ pid: +pid, parent: +parent, state, command: command.join(" ") }))
    .filter(({ state }) => !state.startsWith("Z"));
  const below = (pid: number) =>
    all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...below(child.pid)]);
  return below(root);
}

export function browserOf(server: number) {
  const browser = descendants(server).findLast(
    ({ command }) => command.includes("--remote-debugging-pipe") && !command.includes("--type="),
  );
  if (!browser) throw new Error("The server has no browser");
  return browser.pid;
}

export function renderersOf(server: number) {
  return descendants(server).filter(({ command }) => command.includes("--type=renderer"));
}

export function isAlive(pid: number) {
  try {
    return !execFileSync("ps", ["-o", "stat=", "-p", `${pid}`], { encoding: "utf8" }).startsWith("Z");
  } catch {
    return false;
  }
}
