// The only code that the file holds unpacked.
import { runPacked } from "./packed.ts";

void runPacked("app");
