import type { Awaitable } from "@extgen/sdk/internal";
import type { OptionsOf } from "../core/create-host.js";
import type { ProfileName } from "../core/registry.js";
import type { HostOptions } from "../core/profile.js";

/** Runs Apps from a development server. Nothing of this reaches a host outside the preview. */
export interface Development {
  /** Every App may load from this origin and connect to it, by WebSocket too, whatever it declares. */
  readonly origin: string;
  /** The document to show in place of an App's own, each time that it loads. Undefined keeps its own. */
  readonly html?: (resource: { uri: string; html: string }) => Awaitable<string | undefined>;
}

export interface PreviewSettings<Name extends ProfileName = ProfileName> {
  /** The host that the page starts in. */
  profile?: Name;
  /** Defaults to a free one. */
  port?: number;
  /** The first of 32 ports in a row, of which each App gets one as its origin. Defaults to free ones. */
  framePort?: number;
  /** The folder whose files can be opened, and saved by the App. Defaults to none. */
  folder?: string;
  /** Apps are told that no file of the folder is writable. */
  readOnly?: boolean;
  /** A tool whose App is launched each time that a host starts. */
  launch?: { tool: string; args?: Record<string, unknown> };
  development?: Development;
  /** Gives up a start that is still waiting for the server. */
  signal?: AbortSignal;
}

type AllOf<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

/** The user can switch hosts, so it takes the options of them all. */
export type PreviewOptions<Name extends ProfileName = ProfileName> = PreviewSettings<Name> &
  HostOptions &
  AllOf<OptionsOf<ProfileName>>;
