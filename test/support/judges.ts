// What qpdf and poppler make of a PDF.
import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { temporaryFolder } from "./galley.ts";

const FILE = "<file>";

/** Runs a program on the bytes. Throws if it fails or, for qpdf, warns. */
function run(pdf: Uint8Array, program: string, args: (string | undefined)[]) {
  const folder = temporaryFolder();
  const path = join(folder, "judged.pdf");
  writeFileSync(path, pdf);
  const given = args.filter((arg) => arg !== undefined).map((arg) => (arg === FILE ? path : arg));
  const { status, stdout, stderr, error } = spawnSync(program, given, { maxBuffer: 2 ** 30 });
  rmSync(folder, { recursive: true });
  if (status !== 0) throw error ?? new Error(`${program} ended with ${status}: ${stderr}`);
  return stdout;
}

export function qpdf(pdf: Uint8Array, args: string[], password?: string) {
  return run(pdf, "qpdf", [password && `--password=${password}`, FILE, ...args]);
}

export function qpdfCheck(pdf: Uint8Array, password?: string) {
  return qpdf(pdf, ["--check"], password).toString();
}

export function qpdfJson(pdf: Uint8Array, password?: string) {
  return JSON.parse(qpdf(pdf, ["--json"], password).toString());
}

export function poppler(pdf: Uint8Array, program: string, args: string[] = [], password?: string) {
  const output = program === "pdftotext" ? "-" : undefined;
  return run(pdf, program, [...(password ? ["-upw", password] : []), ...args, FILE, output]);
}

export function popplerText(pdf: Uint8Array, password?: string) {
  return poppler(pdf, "pdftotext", ["-layout"], password).toString();
}

/** One pixel to the point, so that a box in points reads straight off it. */
export async function popplerPage(pdf: Uint8Array, page = 1, password?: string) {
  const png = poppler(pdf, "pdftoppm", ["-png", "-r", "72", "-cropbox", "-f", `${page}`, "-l", `${page}`], password);
  const { data, info } = await sharp(png).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const at = (x: number, y: number) => {
    const start = 3 * (Math.floor(y) * info.width + Math.floor(x));
    return [...data.subarray(start, start + 3)];
  };
  /** The share of the box's pixels that pass the test. The default test is "not white". */
  const shareOf = (
    box: { x: number; y: number; width: number; height: number },
    passes = (rgb: number[]) => rgb.some((value) => value < 240),
  ) => {
    let [count, all] = [0, 0];
    for (let y = box.y; y < box.y + box.height; y++) {
      for (let x = box.x; x < box.x + box.width; x++, all++) if (passes(at(x, y))) count++;
    }
    return count / all;
  };
  return { png, width: info.width, height: info.height, at, shareOf };
}
