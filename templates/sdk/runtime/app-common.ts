import { type Connection, connectionOf, type RequestOptions } from "./app-connection.js";
import type { AppLike, Params } from "./app-inbox.js";
import { structuredOf } from "./app-operations.js";
import { type Validator, validated } from "./app-schema.js";
import type { Probe } from "./app-slots.js";
import { ExtensionError } from "./errors.js";
import { derived, type Live, live } from "./live.js";
import { isRecord } from "./slot-access.js";

export interface ToolResult {
  content: { type: string; text?: string; [key: string]: unknown }[];
  structuredContent?: unknown;
  isError?: boolean;
  _meta?: Params;
}

export interface ExtendOptions<Input = Params, Output = Params> {
  /** Types and checks `toolInput`. */
  input?: Validator<Input>;
  /** Types and checks `toolOutput`. */
  output?: Validator<Output>;
  /** Gets what was skipped as malformed, and what a listener threw. Defaults to `console.error`. */
  onError?: (error: unknown) => void;
}

const coreFeatures = ["serverTools", "serverResources", "openLinks", "downloadFile", "logging"] as const;

/** The capabilities of MCP Apps itself. */
export type CoreFeature = (typeof coreFeatures)[number];

/** What an extended app has, whatever the specs. */
export interface CommonClient<Feature extends string, Input = Params, Output = Params> {
  /** The arguments of the tool call that opened the app. */
  readonly toolInput: Live<Input>;
  /** Each result that the host delivers, whole, failed ones too. */
  readonly toolResult: Live<ToolResult>;
  /** The structured content of the last successful result that had any. */
  readonly toolOutput: Live<Output>;
  /** Whether the host has a feature. `undefined` means that it has no signal, or that the app has not connected. */
  readonly supports: (feature: CoreFeature | Feature) => boolean | undefined;
  readonly callTool: {
    /** Calls a tool of the app's server and checks its structured content. A tool that fails rejects. */
    <T>(
      name: string,
      args: Params,
      options: RequestOptions & { output: Validator<T> },
    ): Promise<ToolResult & { structuredContent: T }>;
    /** Calls a tool of the app's server. A tool that ran and failed resolves, with `isError`. */
    (name: string, args?: Params, options?: RequestOptions): Promise<ToolResult>;
  };
}

export const toolInputOf = ({ report, listen }: Connection): Live<Params> =>
  live(report, (set) =>
    listen(
      "ui/notifications/tool-input",
      (params) => set(isRecord(params.arguments) ? params.arguments : {}),
      true,
    ),
  );

const asToolResult = (result: Params): ToolResult => ({
  ...result,
  content: Array.isArray(result.content) ? result.content : [],
});

export const toolResultOf = ({ report, listen }: Connection): Live<ToolResult> =>
  live(report, (set) => listen("ui/notifications/tool-result", (params) => set(asToolResult(params)), true));

function checked<T>(
  { report }: Connection,
  source: Live<unknown>,
  what: string,
  schema?: Validator<T>,
): Live<T> {
  return live(report, (set) =>
    source.subscribe(async (value) => {
      const output = schema ? validated(schema, value, what, "invalid-value") : (value as T);
      const settled = output instanceof Promise ? await output : output;
      // A slow check must not bring back an older value.
      if (source.get() === value) set(settled);
    }),
  );
}

async function callTool(
  connection: Connection,
  name: string,
  args: Params = {},
  { output, ...options }: RequestOptions & { output?: Validator<unknown> } = {},
): Promise<ToolResult> {
  connection.require("tools/call", ["serverTools"]);
  // As in `App.callServerTool`, progress keeps a slow call alive.
  const patient = { onprogress() {}, resetTimeoutOnProgress: true, ...options };
  const result = asToolResult(await connection.request("tools/call", { name, arguments: args }, patient));
  if (!output) return result;
  const structuredContent = await validated(
    output,
    structuredOf(name, result),
    `result of ${name}`,
    "invalid-result",
  );
  return { ...result, structuredContent };
}

/** Joins the common part to the clients of the specs. Where two name a feature alike, the first counts. */
export function extend<Clients extends Record<string, { features: object }>, Input, Output>(
  app: AppLike,
  { input, output, onError = console.error }: ExtendOptions<Input, Output>,
  createClients: (connection: Connection) => Clients,
): CommonClient<string, Input, Output> & Clients {
  const connection = connectionOf(app, onError);
  const clients = createClients(connection);
  const toolResult = toolResultOf(connection);
  const structured = derived(toolResult, onError, (result) =>
    result.isError ? undefined : (result.structuredContent ?? undefined),
  );
  const probes: [string, Probe][] = [
    ...coreFeatures.map((name): [string, Probe] => [name, () => connection.advertises([name])]),
    ...Object.values(clients).flatMap((client) => Object.entries<Probe>({ ...client.features })),
  ];

  return {
    toolInput: checked(connection, toolInputOf(connection), "tool input", input),
    toolResult,
    toolOutput: checked(connection, structured, "tool output", output),
    supports(feature) {
      const probe = probes.find(([name]) => name === feature);
      if (!probe) throw new ExtensionError("invalid-params", `No feature is called ${feature}`);
      return probe[1]();
    },
    callTool: callTool.bind(undefined, connection) as CommonClient<string>["callTool"],
    ...clients,
  };
}
