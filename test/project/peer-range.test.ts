import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../generator/package-root.js";

const manifest = (folder) => JSON.parse(readFileSync(packagePath(folder, "package.json"), "utf8"));
const name = "@modelcontextprotocol/server";

// The workflow of the newest packages overrides the version on purpose.
test.skipIf(manifest(".").overrides?.[name])(
  "the server's peer range is the minor version under test",
  () => {
    const [major, minor] = manifest(`node_modules/${name}`).version.split(".");
    expect(manifest("generated/sdk").peerDependencies[name]).toMatch(
      new RegExp(`^~${major}\\.${minor}\\.\\d+$`),
    );
  },
);
