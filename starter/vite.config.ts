import { randomUUID } from "node:crypto";
import { extgen } from "@extgen/host/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

// The preview signs in as the user "dev", with a token that lasts for this run.
const token = randomUUID();

export default defineConfig({
  plugins: [
    react(),
    extgen({
      server: {
        command: "node",
        args: ["--import", "tsx", "server/main.ts"],
        watch: ["server"],
        env: { USER_TOKENS: `dev:${token}` },
        url: "/mcp",
        headers: { authorization: `Bearer ${token}` },
      },
      types: "app/tools.d.ts",
      preview: { launch: { tool: "notes_show" } },
    }),
  ],
});
