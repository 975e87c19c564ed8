// npm's `prepare` step: builds a checkout that is about to be packed or linked, as in an install from a git URL.
import { rmSync } from "node:fs";
import { installIfStale, run } from "./checkout.js";

// npm also runs this after a plain install in a checkout, and while it gets a git clone ready for packing.
if (process.env.npm_package_resolved && !process.env._PACOTE_NO_PREPARE_) {
  installIfStale();
  // The compiler leaves the output of deleted sources behind.
  rmSync("dist", { recursive: true, force: true });
  run("npm run build");
}
