import type { PackageName, Spec } from "../../spec/spec.js";
import { commandsOf, subpathsOf } from "./entry-points.js";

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

function manifest(specs: readonly Spec[], name: PackageName, description: string, exports: object) {
  const subpaths = subpathsOf(specs, name).map((folder) => [`./${folder}`, entry(`dist/${folder}`)]);
  return {
    name: `@extgen/${name}`,
    version,
    description: `${description} for these MCP extensions: ${specs.map(({ model }) => model.name).join(", ")}.`,
    type: "module",
    sideEffects: false,
    engines: { node: ">=20.19" },
    exports: { ...Object.fromEntries(subpaths), ...exports, "./package.json": "./package.json" },
    scripts,
  };
}

const configured = (specs: readonly Spec[], name: PackageName) =>
  specs.map(({ config }) => config.dependencies?.[name]);

export function sdkPackage(specs: readonly Spec[]): object {
  const data = { "./schemas/*.json": "./schemas/*.json", "./models/*.json": "./models/*.json" };
  return {
    ...manifest(specs, "sdk", "Types, validators, an app client and server helpers", data),
    files: ["dist", "docs", "models", "schemas"],
    dependencies: sorted(...configured(specs, "sdk")),
    ...optionalPeers({
      "@modelcontextprotocol/ext-apps": "^1.7.5 || ^2.2.0",
      "@modelcontextprotocol/server": "^2.6.0",
    }),
    devDependencies: sorted(official, tools),
  };
}

export function hostPackage(specs: readonly Spec[]): object {
  const commands = commandsOf(specs);
  return {
    ...manifest(specs, "host", "Simulated hosts", { ".": entry("dist") }),
    bin: sorted(Object.fromEntries(commands.map(({ name, shim }) => [name, shim]))),
    // The compiler doesn't copy style sheets.
    files: [...(commands.length > 0 ? ["bin"] : []), "dist", "src/**/*.css"],
    dependencies: sorted(official, ...configured(specs, "host")),
    // Optional, or npm would look for it in the registry, where that name is not the user's.
    ...optionalPeers({ "@extgen/sdk": version }),
    devDependencies: sorted({ "@extgen/sdk": "file:../sdk" }, tools),
  };
}
