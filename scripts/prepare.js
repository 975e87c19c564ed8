// npm's `prepare` step: builds a checkout that is about to be packed or linked, as in an install from a git URL.
import { rmSync } from "node:fs";
import { installIfStale, run } from "./checkout.js";

// npm also runs this after `npm ci` and `npm install` in a checkout. Only there does it leave this unset.
if (process.env.npm_package_resolved) {
  installIfStale();
  // The compiler leaves the output of deleted sources behind.
  rmSync("dist", { recursive: true, force: true });
  run("npm run build");
}
