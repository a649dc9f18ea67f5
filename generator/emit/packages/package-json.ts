import { posix } from "node:path";
import type { Spec } from "../../spec/spec.js";

type Versions = Record<string, string>;

const version = "0.1.0";

const official: Versions = {
  "@modelcontextprotocol/client": "^2.6.0",
  "@modelcontextprotocol/ext-apps": "^2.2.0",
  "@modelcontextprotocol/server": "^2.6.0",
};

const tools: Versions = { "@types/node": "^20.19.43", typescript: "^7.1.2", vitest: "~4.1.0" };

const scripts = {
  // The compiler removes nothing, so a spec that is gone would still be packed.
  prebuild: `node -e "fs.rmSync('dist', { recursive: true, force: true })"`,
  build: "tsc -p .",
  test: "vitest run",
  prepack: "npm run build",
};

/** In npm's order, so that installing leaves the file as it is. */
const sorted = (...lists: (Versions | undefined)[]): Versions | undefined => {
  const entries = lists.flatMap((list) => Object.entries(list ?? {}));
  return entries.length
    ? Object.fromEntries(entries.sort(([a], [b]) => a.localeCompare(b, "en")))
    : undefined;
};

const entry = (folder: string) => ({ types: `./${folder}/index.d.ts`, default: `./${folder}/index.js` });

const optionalPeers = (peers: Versions) => ({
  peerDependencies: peers,
  peerDependenciesMeta: Object.fromEntries(Object.keys(peers).map((name) => [name, { optional: true }])),
});

/** The folders of `src/` that are subpaths of the package. */
function subpathsOf(specs: readonly Spec[]): string[] {
  const configured = specs.flatMap(({ config }) => config.subpaths ?? []).map((path) => posix.basename(path));
  const names = specs.map(({ model }) => model.name);
  return [...new Set([...names, "app", "server", "host", "runtime", "host-runtime", ...configured])];
}

export function sdkPackage(specs: readonly Spec[]): object {
  const names = specs.map(({ model }) => model.name).join(", ");
  return {
    name: "@extgen/sdk",
    version,
    description: `Types, validators, an app client, server helpers and host stubs for these MCP extensions: ${names}.`,
    type: "module",
    sideEffects: false,
    engines: { node: ">=20.19" },
    exports: {
      ...Object.fromEntries(subpathsOf(specs).map((folder) => [`./${folder}`, entry(`dist/${folder}`)])),
      "./schemas/*.json": "./schemas/*.json",
      "./models/*.json": "./models/*.json",
      "./package.json": "./package.json",
    },
    scripts,
    files: ["dist", "docs", "models", "schemas"],
    dependencies: sorted(...specs.map(({ config }) => config.dependencies?.sdk)),
    ...optionalPeers({ ...official, "@modelcontextprotocol/ext-apps": "^1.7.5 || ^2.2.0" }),
    devDependencies: sorted(official, tools),
  };
}
