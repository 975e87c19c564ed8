// Runs the official conformance suite's server scenarios against `galley serve`, in both eras of the protocol.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { startGalley } from "../support/galley.ts";

/** The first line of releases with scenarios for 2026-07-28. It is no dependency, since it needs Node 22. */
const SUITE = "@modelcontextprotocol/conformance@0.2.0-alpha.12";
const INAPPLICABLE = fileURLToPath(new URL("conformance.yaml", import.meta.url));

if (Number.parseInt(process.versions.node, 10) < 22) {
  console.error("The conformance suite needs Node 22 or later.");
  process.exit(1);
}

const galley = await startGalley({ transport: "http", env: { GALLEY_LOG: "warn" } });
try {
  for (const version of ["2025-11-25", "2026-07-28"]) {
    const target = ["--url", `${galley.origin}/mcp`, "--suite", "all", "--spec-version", version];
    const suite = spawn("npx", ["--yes", SUITE, "server", ...target, "--expected-failures", INAPPLICABLE], {
      stdio: "inherit",
    });
    const [status] = await once(suite, "exit");
    if (status !== 0) process.exitCode = 1;
  }
} finally {
  await galley.close();
}
