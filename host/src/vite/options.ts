import { HostError } from "@extgen/sdk/internal";
import type { PreviewOptions } from "../dev/options.js";

export interface DevServer {
  /** It runs in Vite's root, with Vite's environment. */
  command: string;
  args?: readonly string[];
  env?: Record<string, string>;
  /** The files and folders of its source. A change in one restarts it. */
  watch: readonly string[];
  /** Where it serves HTTP. For a path alone, such as `/mcp`, it gets a free port in `PORT`. Leave it out for stdio. */
  url?: string;
  headers?: Record<string, string>;
}

export interface ExtgenOptions {
  server: DevServer;
  /** The HTML file of each App. Defaults to `index.html`. */
  apps?: readonly string[];
  /** The declaration file of the server's tools, which is kept up to date. Defaults to none. */
  types?: string;
  /** As for `startPreview`. */
  preview?: Omit<PreviewOptions, "server" | "development" | "signal">;
}

/** A configuration file is seldom type-checked. */
export function assertOptions(options: Partial<ExtgenOptions> | undefined): void {
  const refusal = (message: string) => new HostError("invalid-options", `extgen(): ${message}`);
  const { server, apps, types } = options ?? {};
  if (typeof server?.command !== "string") throw refusal("`server.command` must name the server's program.");
  if (!Array.isArray(server.watch))
    throw refusal('`server.watch` must list the files or folders of the server, such as ["server"].');
  if (server.url !== undefined && !/^(?:\/(?!\/)|https?:\/\/)/.test(server.url))
    throw refusal("`server.url` must be a path such as /mcp, or start with http:// or https://.");
  if (server.headers && server.url === undefined) throw refusal("`server.headers` needs `server.url`.");
  if (
    apps &&
    !(Array.isArray(apps) && apps.length > 0 && apps.every((app) => /^(?!\/|\.\.).*\.html$/.test(app)))
  )
    throw refusal("`apps` must list HTML files inside Vite's root, such as index.html.");
  if (types !== undefined && !/\.[cm]?ts$/.test(types))
    throw refusal("`types` must name a TypeScript file, such as app/tools.d.ts.");
}

export type Settings = ExtgenOptions & Required<Pick<ExtgenOptions, "apps">>;
