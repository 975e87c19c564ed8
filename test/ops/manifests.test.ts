import { readFileSync } from "node:fs";
import { validateManifest } from "@anthropic-ai/mcpb";
import { expect, test } from "vitest";

const [npm, registry, bundle] = ["package.json", "server.json", "packaging/manifest.json"].map((path) =>
  JSON.parse(readFileSync(path, "utf8")),
);

test("server.json names this package and release", () => {
  expect(registry).toMatchObject({
    name: npm.mcpName,
    version: npm.version,
    packages: [{ identifier: npm.name, version: npm.version }],
  });
});

test("the bundle's manifest is valid, and names this package and release", () => {
  expect(validateManifest("packaging/manifest.json")).toBe(true);
  expect(bundle).toMatchObject({
    name: npm.name,
    version: npm.version,
    server: { entry_point: npm.bin.galley },
    compatibility: { runtimes: { node: npm.engines.node } },
  });
});
