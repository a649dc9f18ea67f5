import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@extgen\/sdk\/(.+)$/, replacement: `${root}generated/sdk/src/$1/index.ts` },
      { find: /^@extgen\/host(\/.+)?$/, replacement: `${root}host/src$1/index.ts` },
    ],
  },
  test: {
    include: ["test/**/*.test.ts", "generated/sdk/test/**/*.test.ts"],
    globalSetup: "test/support/setup.ts",
    // The default leaves one core idle, which on two is half.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
