import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL(".", import.meta.url));

/** These start processes, compile code, wait for a time limit or search at random. */
const slow = ["test/**/*.slow.test.ts"];
const browser = ["test/e2e/**/*.test.ts", "test/**/*.browser.test.ts"];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@extgen\/sdk\/(.+)$/, replacement: `${root}generated/sdk/src/$1/index.ts` },
      { find: /^@extgen\/host(\/.+)?$/, replacement: `${root}host/src$1/index.ts` },
    ],
  },
  test: {
    globalSetup: "test/support/setup.ts",
    // The default leaves one core idle, which on two is half.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["test/**/*.test.ts", "generated/sdk/test/**/*.test.ts"],
          exclude: [...slow, ...browser],
          // Loading the modules anew for each file would take longer than the tests.
          isolate: false,
        },
      },
      { extends: true, test: { name: "slow", include: slow } },
      { extends: true, test: { name: "browser", include: browser, testTimeout: 120_000 } },
    ],
  },
});
