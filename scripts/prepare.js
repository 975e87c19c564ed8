// npm's `prepare` step: builds a checkout that is about to be packed or linked, as in an install from a git URL.
import { rmSync } from "node:fs";
import { installIfStale, run } from "./checkout.js";

const { env } = process;
/** Unset after a plain `npm ci` or `npm install` in a checkout, which npm also follows with this step. */
const isDependency = Boolean(env.npm_package_resolved);
/** npm installs a git clone's dependencies first, and runs this step again to pack it. */
const isReadyingClone = Boolean(env._PACOTE_NO_PREPARE_);

if (isReadyingClone && env.npm_config_global === "true") {
  // npm would link the command to its temporary clone, and then delete the clone.
  console.error("npm cannot install Galley globally from git. Run `npm pack` in a clone, and install that tarball.");
  process.exit(1);
}
if (isDependency && !isReadyingClone) {
  installIfStale();
  // The compiler leaves the output of deleted sources behind.
  rmSync("dist", { recursive: true, force: true });
  run("npm run build");
}
