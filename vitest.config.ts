import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const generated = fileURLToPath(new URL("generated", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@extgen\/(sdk|host)\/(.+)$/, replacement: `${generated}/$1/src/$2/index.ts` },
      { find: /^@extgen\/host$/, replacement: `${generated}/host/src/index.ts` },
    ],
  },
  test: {
    include: ["test/**/*.test.ts", "generated/*/test/**/*.test.ts"],
    globalSetup: "test/support/setup.ts",
    // The default leaves one core idle, which on two is half.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
