import { defineConfig } from "vite";

// The code that measures and prepares a document inside Chromium.
export default defineConfig({
  logLevel: "warn",
  build: {
    outDir: "dist/page",
    minify: false,
    target: "esnext",
    lib: { entry: "server/print/page/main.ts", name: "galley", fileName: "galley", formats: ["iife"] },
  },
});
