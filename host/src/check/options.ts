import { HostError, type HostSpec, isRecord, type Params, unknownChoice } from "@extgen/sdk/internal";
import { isProfileName, type ProfileName, profiles } from "../core/registry.js";
import type { ServerSource } from "../core/server-source.js";

export interface CheckOptions {
  /** It is connected to several times, one after the other. */
  server: ServerSource;
  /** Defaults to every profile. */
  hosts?: readonly ProfileName[] | undefined;
  /** The path of a plugin's manifest. */
  manifest?: string | undefined;
  /** Where the manifest's paths start. Defaults to its folder, or to the one above if that is hidden. */
  pluginRoot?: string | undefined;
  /** Extensions that the App uses, which can't be seen from outside. */
  uses?: readonly string[] | undefined;
  /** Tools to call, read-only or not, with their arguments. */
  call?: Readonly<Record<string, Params>> | undefined;
  /** Whether to call the read-only tools that a host calls by itself. Defaults to true. */
  callReadOnly?: boolean | undefined;
  /** Milliseconds for one answer. Defaults to 15,000. The whole check may take 20 times as long. */
  timeout?: number | undefined;
  /** Generated packages, from `loadSpecs`, for the standard host. Their slots and tool roles are judged. */
  specs?: readonly HostSpec[] | undefined;
  /** Also runs each App in a headless browser. `"screenshots"` keeps pictures for the `html` format. */
  render?: boolean | "screenshots" | undefined;
  /** The path of Chromium or Chrome. Defaults to the one on this machine. */
  browser?: string | undefined;
  /** Stops the check, which rejects once the server has been let go. */
  signal?: AbortSignal | undefined;
  /** Called as each step starts. */
  onProgress?: ((step: string) => void) | undefined;
}

/** The options, checked and with their defaults. */
export function settle(options: CheckOptions) {
  const { server, hosts = profiles, call = {}, callReadOnly = true, timeout = 15_000 } = options;
  const unknownHost = hosts.find((name) => !isProfileName(name));
  if (unknownHost !== undefined || hosts.length === 0) throw unknownChoice("profile", unknownHost, profiles);
  const badCall = Object.keys(call).find((tool) => !isRecord(call[tool]));
  if (badCall !== undefined)
    throw new HostError("invalid-options", `The arguments of ${JSON.stringify(badCall)} must be an object.`);
  if (options.pluginRoot !== undefined && options.manifest === undefined)
    throw new HostError("invalid-options", "A plugin root needs a manifest.");
  return {
    server,
    hosts: profiles.filter((name) => hosts.includes(name)),
    call: new Map(Object.entries(call)),
    callReadOnly,
    timeout,
    specs: options.specs ?? [],
    render: options.render ?? false,
    browser: options.browser,
    signal: options.signal,
    onProgress: options.onProgress ?? (() => {}),
  };
}

export type Settings = ReturnType<typeof settle>;
