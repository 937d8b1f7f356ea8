import { defineConfig } from "vite";

import { singleFile } from "./scripts/single-file.ts";

export default defineConfig({
  plugins: [singleFile()],
  // A page opened from disk cannot start a worker that is a module.
  worker: { format: "iife" },
  build: { modulePreload: false, chunkSizeWarningLimit: Infinity },
});
