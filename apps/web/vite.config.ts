import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig(({ command }) => ({
  // Relative, so that one build serves under any path prefix.
  base: command === "build" ? "./" : "/",
  plugins: [react()],
  // The content security policy allows no data: fonts.
  build: { assetsInlineLimit: 0, reportCompressedSize: false, chunkSizeWarningLimit: 700 },
}));
