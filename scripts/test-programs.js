// The tests judge Galley's files with programs that others wrote. This installs them where it can.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";

const PACKAGES = { qpdf: ["qpdf"], pdftoppm: ["poppler-utils", "poppler-data"] };

const missing = Object.keys(PACKAGES).filter((program) => spawnSync(program, ["--help"]).error);
if (missing.length > 0) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  const aptGet = (...args) => spawnSync("apt-get", args, { stdio: "inherit", env }).status === 0;
  const packages = missing.flatMap((program) => PACKAGES[program]);
  const canInstall = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  if (!canInstall || !aptGet("update", "-qq") || !aptGet("install", "-yqq", "--no-install-recommends", ...packages)) {
    console.error(`The tests need ${missing.join(" and ")}.`);
    console.error(`Run "sudo apt-get install ${packages.join(" ")}", or "brew install qpdf poppler".`);
    process.exit(1);
  }
}
