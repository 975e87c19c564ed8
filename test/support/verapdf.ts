// What veraPDF makes of PDFs. It takes seconds to start, so give it many at once.
import { execFile } from "node:child_process";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { temporaryFolder } from "./galley.ts";

/** For `describe.skipIf(!hasVeraPdf)`. scripts/install-verapdf.sh installs it. */
export const hasVeraPdf = (process.env.PATH ?? "")
  .split(delimiter)
  .some((folder) => existsSync(join(folder, "verapdf")));

export const VERAPDF_TIMEOUT = 300_000;

/** The rules that each file breaks, under its name. A file that passes is left out, so all is well at `{}`. */
export async function veraPdfFailures(files: Record<string, Uint8Array>, flavour: "1b" | "2b" | "3b" | "ua1") {
  const names = Object.keys(files);
  const folder = temporaryFolder();
  for (const [index, name] of names.entries()) writeFileSync(join(folder, `${index}.pdf`), files[name]);
  const options = {
    maxBuffer: 2 ** 28,
    env: { ...process.env, JAVA_OPTS: "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC" },
  };
  const args = ["--flavour", flavour, "--format", "json", "--maxfailuresdisplayed", "1", folder];
  // It exits with 1 when a file fails, so only a missing report is an error.
  const report = await new Promise<string>((resolve, reject) =>
    execFile("verapdf", args, options, (error, stdout) => (stdout ? resolve(stdout) : reject(error))),
  ).finally(() => rmSync(folder, { recursive: true }));

  const failures: Record<string, string[]> = Object.fromEntries(names.map((name) => [name, ["It was not judged"]]));
  for (const { itemDetails, validationResult } of JSON.parse(report).report.jobs) {
    const name = names[Number.parseInt(basename(itemDetails.name), 10)];
    const [result] = [validationResult].flat();
    if (result?.compliant) delete failures[name];
    else if (result) {
      failures[name] = result.details.ruleSummaries.map(
        ({ clause, testNumber, checks }) =>
          `${clause}-${testNumber}: ${checks[0]?.errorMessage} at ${checks[0]?.context}`,
      );
    }
  }
  return failures;
}
