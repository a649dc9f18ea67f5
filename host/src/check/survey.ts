import type { HostSpec } from "@extgen/sdk/internal";
import type { ReadResourceResult, Resource, Tool } from "@modelcontextprotocol/client";
import pMap from "p-map";
import type { Form } from "../core/forms/form.js";
import type { Listing } from "../core/paging.js";
import type { Violation } from "../core/recorder.js";
import type { ServerInfo } from "../core/server-link.js";
import { appItemOf, uiUriOf } from "../core/ui-resource.js";
import { type Attempt, attempt } from "./attempt.js";
import type { Call, Caller, Outcome } from "./caller.js";
import type { Connection } from "./connector.js";
import type { Scan } from "./document/scan.js";
import type { Scanner } from "./document/scanner.js";
import { resourceSubject } from "./findings.js";

export interface Catalogue {
  readonly info: ServerInfo;
  readonly tools: readonly Tool[];
  /** Those of the specs that the user loaded which this host takes. */
  readonly specs: readonly HostSpec[];
}

/** All that one host saw of the server. Judging it needs no connection. */
export interface Survey extends Catalogue {
  readonly listing: Attempt<Listing<Tool>>;
  /** The entries of `resources/list`, by URI. */
  readonly listed: ReadonlyMap<string, Resource>;
  /** What `resources/read` gave for each App, by URI. */
  readonly resources: ReadonlyMap<string, Attempt<ReadResourceResult>>;
  /** By tool. A tool that wasn't called has no entry. */
  readonly results: ReadonlyMap<string, Outcome>;
  readonly forms: readonly Form[];
  /** Whether this host tells servers that it can show a form. */
  readonly showsForms: boolean;
  /** What each App's document holds, by URI. One that took too long to read is `undefined`. */
  readonly scans: ReadonlyMap<string, Scan | undefined>;
  /** What the host itself objected to on the way. */
  readonly violations: readonly Violation[];
}

/** A tool's App as the survey saw it: the item that was read, and its entry in `resources/list`. */
export function appOf(tool: Tool, { resources, listed }: Survey) {
  const uri = uiUriOf(tool) ?? "";
  const item = appItemOf(uri, resources.get(uri)?.value?.contents ?? []);
  return { subject: resourceSubject(uri), item, entry: listed.get(uri) };
}

const concurrency = 4;

export async function survey(
  connection: Connection,
  caller: Caller,
  scanner: Scanner,
  onProgress: (step: string) => void,
): Promise<Survey> {
  const { host, specs } = connection;
  const { server } = host;
  const each = <Item, Answer>(step: string, items: readonly Item[], ask: (item: Item) => Promise<Answer>) => {
    const announced = (item: Item, index: number) => {
      onProgress(`${step} ${index + 1} of ${items.length}`);
      return ask(item);
    };
    return pMap(items, announced, { concurrency });
  };
  const read = async (uri: string) =>
    [uri, await attempt(server.readResource({ uri }), resourceSubject(uri))] as const;
  const run = async (call: Call) => [call[0].name, await caller.call(connection, call)] as const;

  const info = await server.connect();
  const listing = await attempt(server.tools());
  const tools = listing.value?.items ?? [];
  const uris = [...new Set(tools.flatMap((tool) => uiUriOf(tool) ?? []))];
  // MCP Apps lets a server leave its Apps out of this list, so a failure here costs nothing.
  const entries = uris.length > 0 ? (await attempt(server.resources())).value?.items : undefined;
  const resources = new Map(await each("Reading App", uris, read));
  const calls = listing.failure ? [] : caller.plan({ info, tools, specs });
  const results = new Map(
    await each(
      "Calling tool",
      calls.filter((call) => !caller.isNamed(call)),
      run,
    ),
  );
  // One at a time, so that a form can be put down to its tool.
  for (const call of calls) if (caller.isNamed(call)) results.set(...(await run(call)));
  const scans = await scanner.scan(resources);
  const listed = new Map(entries?.map((entry) => [entry.uri, entry]));
  const { forms } = connection;
  const { violations, clientCapabilities } = host;
  const showsForms = clientCapabilities.elicitation !== undefined;
  return { info, listing, tools, specs, listed, resources, scans, results, forms, showsForms, violations };
}
