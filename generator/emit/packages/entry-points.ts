import { concernsApps } from "../../model/sides.js";
import type { Spec } from "../../spec/spec.js";

/** A subpath that the package has whatever its specs are called. Its code is `src/SUBPATH/index.ts`. */
export interface EntryPoint {
  subpath: string;
  /** For the README. An entry point without it is not for users, and is not listed. */
  gives?: string;
  /** The optional peers that a user installs for it. */
  needs?: string[];
  /** Whether it is the folder of that name in `templates/sdk`, and not the work of an emitter. */
  copied?: boolean;
  /** `false` for a folder that only other folders import. */
  exported?: boolean;
  /** Whether it is left out of a package whose specs say nothing of Apps. */
  forApps?: boolean;
}

const client = "@modelcontextprotocol/client";
const server = "@modelcontextprotocol/server";
const apps = "@modelcontextprotocol/ext-apps";

/** The versions of each optional peer that the package works with. */
export const peerVersions: Record<string, string> = {
  [client]: "^2.6.0",
  [apps]: "^1.7.5 || ^2.2.0",
  // The helpers rest on its middleware, which may change in a minor release.
  [server]: "~2.6.0",
  react: "^18.2.0 || ^19.0.0",
};

/** What it takes to build and test with a peer, where that is not just the peer itself. */
export const peerTools: Record<string, Record<string, string>> = {
  [apps]: { [apps]: "^2.2.0" },
  react: { react: "^19.0.0", "@types/react": "^19.0.0" },
};

export const entryPoints: readonly EntryPoint[] = [
  {
    subpath: "client",
    gives: "`extendClient(client)`, typed calls on an official `Client`",
    needs: [client],
  },
  { subpath: "app", gives: "`connectApp` and `extendApp`, the typed client of an App", forApps: true },
  { subpath: "react", gives: "The same client as hooks", needs: ["react"], forApps: true },
  { subpath: "app-runtime", copied: true, exported: false, forApps: true },
  { subpath: "app-standard", exported: false, forApps: true },
  { subpath: "react-runtime", copied: true, exported: false, forApps: true },
  { subpath: "server", gives: "Helpers for an official `McpServer`", needs: [server] },
  { subpath: "host", gives: "A stub host for each spec", needs: [client, apps] },
  {
    subpath: "runtime",
    gives: "The errors, issues and descriptor types that the others share",
    copied: true,
  },
  { subpath: "internal", copied: true },
  { subpath: "host-runtime", copied: true, exported: false },
];

export const hasAppApi = ({ model, config }: Spec): boolean =>
  config.extendApp !== undefined || concernsApps(model);

/** The entry points of the package that these specs give. */
export function entryPointsFor(specs: readonly Spec[]): EntryPoint[] {
  const withApps = specs.some(hasAppApi);
  return entryPoints.filter(({ forApps }) => withApps || !forApps);
}
