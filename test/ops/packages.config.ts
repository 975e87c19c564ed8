import { defineConfig } from "vitest/config";

// Apart from `npm test`, because it takes minutes and needs the package registry.
export default defineConfig({
  test: { include: ["test/ops/packages.check.ts"], testTimeout: 600_000, hookTimeout: 600_000 },
});
