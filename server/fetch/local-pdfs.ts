import { opendir, stat } from "node:fs/promises";
import { join, relative, resolve } from "node:path";

/** A root may be a whole home folder, so the walk ends at whichever of these comes first. */
const WALK = { entries: 20_000, pdfs: 1000, ms: 500 };

export interface LocalPdf {
  path: string;
  size: number;
  modifiedMs: number;
}

/** Shallow folders first. Links are not followed, and hidden files are not seen. */
async function* walk(roots: readonly string[]): AsyncGenerator<{ root: string; path: string }> {
  const folders = roots.map((root) => ({ root, path: resolve(root) }));
  const end = performance.now() + WALK.ms;
  let seen = 0;
  for (const { root, path } of folders) {
    for await (const entry of await opendir(path, { bufferSize: 256 }).catch(() => [])) {
      if (++seen > WALK.entries || (performance.now() > end && seen > WALK.pdfs)) return;
      if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
      const found = { root, path: join(path, entry.name) };
      if (entry.isDirectory()) folders.push(found);
      else if (entry.isFile() && /\.pdf$/i.test(entry.name)) yield found;
    }
  }
}

/** The PDFs under the roots with `query` in their path, most recently changed first. */
export async function findPdfs(roots: readonly string[], query = ""): Promise<LocalPdf[]> {
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase();
  const paths = new Set<string>();
  for await (const { root, path } of walk(roots)) {
    if (fold(relative(root, path)).includes(fold(query))) paths.add(path);
    if (paths.size >= WALK.pdfs) break;
  }
  const described = [...paths].map((path) =>
    stat(path).then(
      ({ size, mtimeMs }) => [{ path, size, modifiedMs: mtimeMs }],
      () => [],
    ),
  );
  return (await Promise.all(described)).flat().sort((a, b) => b.modifiedMs - a.modifiedMs);
}
