// A plugin unlike the starter: a server on stdio, two Apps, an opened file, an image and a lazy import.
import { extgen } from "@extgen/host/vite";
import react from "@vitejs/plugin-react";

export default {
  // Or else so small an image would have no address of its own.
  build: { assetsInlineLimit: 0 },
  plugins: [
    react(),
    extgen({
      server: { command: "node", args: ["stdio.mjs"], watch: ["stdio.mjs"] },
      apps: ["pages/editor.html", "pages/about.html"],
      types: "pages/tools.d.ts",
      preview: { folder: "files" },
    }),
  ],
};
