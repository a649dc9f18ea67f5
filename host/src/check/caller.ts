import { HostError, type Params } from "@extgen/sdk/internal";
import { runsAutomatically } from "@extgen/sdk/openwork-rules";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import type { ServerLink } from "../core/server-link.js";
import { attempt, type Attempt } from "./attempt.js";
import { toolSubject } from "./findings.js";
import type { Settings } from "./options.js";
import type { Catalogue } from "./survey.js";

export type Call = readonly [tool: Tool, args: Params];

/** What each tool that was called last gave, for all the hosts of one check. */
export type Results = Map<string, Attempt<CallToolResult>>;

/** The only way in which a check runs a tool. */
export class Caller {
  readonly #settings: Settings;
  readonly #wanted: (catalogue: Catalogue) => Call[];
  readonly #results: Results;

  /** `wanted` gives the calls that a host would make by itself. */
  constructor(settings: Settings, wanted: (catalogue: Catalogue) => Call[], results: Results) {
    this.#settings = settings;
    this.#wanted = wanted;
    this.#results = results;
  }

  /** The calls that are allowed, one for each tool: those that the user named, and the read-only ones. */
  plan(catalogue: Catalogue): Call[] {
    const { call, callReadOnly } = this.#settings;
    const { tools } = catalogue;
    const listed = new Set(tools.map(({ name }) => name));
    const missing = [...call.keys()].find((name) => !listed.has(name) && !this.#results.has(name));
    if (missing !== undefined)
      throw new HostError("invalid-options", `The server has no tool ${JSON.stringify(missing)} to call.`);
    // A name that is listed twice is read-only only if both entries say so.
    const unsafe = new Set(tools.filter((tool) => !runsAutomatically(tool)).map(({ name }) => name));
    const safe = callReadOnly ? this.#wanted(catalogue).filter(([{ name }]) => !unsafe.has(name)) : [];
    const named = tools.flatMap((tool): Call[] => {
      const args = call.get(tool.name);
      return args ? [[tool, args]] : [];
    });
    return [...new Map([...safe, ...named].map((planned) => [planned[0].name, planned])).values()];
  }

  /** A tool that may change something runs once, however many hosts want its result. */
  async call(server: ServerLink, [tool, args]: Call): Promise<Attempt<CallToolResult>> {
    const { name } = tool;
    const earlier = runsAutomatically(tool) ? undefined : this.#results.get(name);
    const result = earlier ?? (await attempt(server.callTool({ name, arguments: args }), toolSubject(name)));
    this.#results.set(name, result);
    return result;
  }
}
