import { argumentRefusal, HostError, type Params, runsAutomatically } from "@extgen/sdk/internal";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { uiUriOf } from "../core/ui-resource.js";
import { type Attempt, attempt } from "./attempt.js";
import type { Connection } from "./connector.js";
import { toolSubject } from "./findings.js";
import type { Settings } from "./options.js";
import type { Catalogue } from "./survey.js";

export type Call = readonly [tool: Tool, args: Params];

export type Outcome = Attempt<CallToolResult> & {
  readonly args: Params;
  /** Known only for a tool that the user named. */
  readonly showedForm: boolean;
};

/** What each tool that was called last gave, for all the hosts of one check. */
export type Results = Map<string, Outcome>;

/** A name that is listed twice is read-only only if both entries say so. */
export const unsafeNames = (tools: readonly Tool[]): Set<string> =>
  new Set(tools.filter((tool) => !runsAutomatically(tool)).map(({ name }) => name));

/** The tools that open an App and need no arguments. */
export const appCalls = ({ tools }: Catalogue): Call[] =>
  tools.filter((tool) => uiUriOf(tool) && !argumentRefusal(tool, [])).map((tool) => [tool, {}]);

/** Decides which tools a check runs, and runs them. */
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
    const unsafe = unsafeNames(tools);
    const safe = callReadOnly ? this.#wanted(catalogue).filter(([{ name }]) => !unsafe.has(name)) : [];
    const named = tools.flatMap((tool): Call[] => {
      const args = call.get(tool.name);
      return args ? [[tool, args]] : [];
    });
    return [...new Map([...safe, ...named].map((planned) => [planned[0].name, planned])).values()];
  }

  isNamed([{ name }]: Call): boolean {
    return this.#settings.call.has(name);
  }

  /** A tool that may change something runs once, however many hosts want its result. */
  async call({ host, forms }: Connection, call: Call): Promise<Outcome> {
    const [tool, args] = call;
    const { name } = tool;
    const earlier = runsAutomatically(tool) ? undefined : this.#results.get(name);
    if (earlier) return earlier;
    const formsBefore = forms.length;
    const result = await attempt(host.server.callTool({ name, arguments: args }), toolSubject(name));
    const outcome = { ...result, args, showedForm: this.isNamed(call) && forms.length > formsBefore };
    this.#results.set(name, outcome);
    return outcome;
  }
}
