// What becomes of a worker thread when its work fails or is no longer wanted.
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test, vi } from "vitest";
import { builtFile } from "../../server/package-files.ts";
import { Workers } from "../../server/workers/workers.ts";
import { temporaryFolder } from "../support/galley.ts";
import { pdfOf } from "./pdfs.ts";

vi.mock("../../server/package-files.ts", { spy: true });

const folder = temporaryFolder();
afterAll(() => rmSync(folder, { recursive: true }));

/** The module has one function, "f", whose body is `unreachable`. */
const TRAPPING_THREAD = `
  import { threadId } from "node:worker_threads";
  const bytes = Buffer.from("0061736d0100000001040160000003020100070501016600000a05010300000b", "hex");
  const { f } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
  export default ({ input }) => (input === "trap" ? f() : { result: threadId });
`;

test("a thread in which WebAssembly trapped gets no more work", async () => {
  const thread = join(folder, "thread.mjs");
  writeFileSync(thread, TRAPPING_THREAD);
  vi.mocked(builtFile).mockReturnValue(thread);
  const workers = new Workers();
  try {
    const run = (input) => workers.run("markdownToHtml", input);
    const first = await run("");
    expect(await run("")).toBe(first);
    await expect(run("trap")).rejects.toThrow("damaged or too heavy");
    expect(await run("")).toBeGreaterThan(first);
  } finally {
    vi.mocked(builtFile).mockReset();
    await workers.close();
  }
});

test("a comparison ends in its thread when the caller says so", async () => {
  const workers = new Workers();
  try {
    const stop = new Int32Array(new SharedArrayBuffer(4));
    const request = { before: await pdfOf(["One"]), after: await pdfOf(["Two"]), passwords: [], stop };
    expect((await workers.run("comparePdfs", request)).differences).not.toEqual([]);
    const comparing = workers.run("comparePdfs", request);
    Atomics.store(stop, 0, 1);
    await expect(comparing).rejects.toMatchObject({ code: "cancelled" });
  } finally {
    await workers.close();
  }
});
