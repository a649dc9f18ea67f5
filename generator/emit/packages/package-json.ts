import { posix } from "node:path";
import type { Spec } from "../../spec/spec.js";
import { entryPointsFor, peerTools, peerVersions } from "./entry-points.js";
import type { PackageIdentity } from "./identity.js";

type Versions = Record<string, string>;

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
  const fixed = entryPointsFor(specs)
    .filter(({ exported = true }) => exported)
    .map(({ subpath }) => subpath);
  return [...new Set([...names, ...fixed, ...configured])];
}

export function sdkPackage(specs: readonly Spec[], identity: PackageIdentity): object {
  const names = specs.map(({ model }) => model.name).join(", ");
  const needed = new Set(entryPointsFor(specs).flatMap(({ needs = [] }) => needs));
  const peers = Object.entries(peerVersions).filter(([name]) => needed.has(name));
  return {
    name: identity.name,
    version: identity.version,
    description: `Types, validators, clients, server helpers and host stubs for these MCP extensions: ${names}.`,
    license: "Apache-2.0",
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
    ...optionalPeers(sorted(Object.fromEntries(peers)) ?? {}),
    devDependencies: sorted(...peers.map(([name, range]) => peerTools[name] ?? { [name]: range }), tools),
  };
}
