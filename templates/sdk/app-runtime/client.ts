import { ExtensionError } from "../runtime/errors.js";
import type { Connection } from "./connection.js";
import type { Params } from "./inbox.js";
import type { Probe } from "./slots.js";
import { type StandardClient, standardClient } from "./standard-client.js";
import { callTool } from "./tool-calls.js";
import type { CallTool } from "./tool-types.js";
import { type ToolSchemas, type ToolValues, toolValues } from "./tool-values.js";

export interface ExtendOptions<Input = Params, Output = Params> extends ToolSchemas<Input, Output> {
  /** Gets what was skipped as malformed, and what a listener threw. Defaults to `console.error`. */
  onError?: (error: unknown) => void;
}

/** The capabilities of MCP Apps itself. */
export type CoreFeature = keyof StandardClient["features"];

/** What an app's client has, whatever the specs. */
export interface CommonClient<Feature extends string, Input = Params, Output = Params>
  extends ToolValues<Input, Output>,
    StandardClient {
  /** Whether the host has a feature. `undefined` means that it has not said, or that the app has not connected. */
  readonly supports: (feature: CoreFeature | Feature) => boolean | undefined;
  readonly callTool: CallTool;
}

export type SpecClients = (connection: Connection) => Record<string, { features: object }>;

/** Joins the common part to the clients of the specs. Where two name a feature alike, the first counts. */
export function createClient<Clients extends ReturnType<SpecClients>, Input, Output>(
  connection: Connection,
  schemas: ToolSchemas<Input, Output>,
  createSpecClients: (connection: Connection) => Clients,
): CommonClient<string, Input, Output> & Clients {
  const clients = createSpecClients(connection);
  const standard = standardClient(connection);
  const probes = [standard, ...Object.values(clients)].flatMap((client) =>
    Object.entries<Probe>({ ...client.features }),
  );

  return {
    ...standard,
    ...toolValues(connection, schemas),
    supports(feature) {
      const probe = probes.find(([name]) => name === feature);
      if (!probe) connection.report(new ExtensionError("invalid-params", `No feature is called ${feature}`));
      return probe?.[1]();
    },
    callTool: callTool.bind(undefined, connection) as CallTool,
    ...clients,
  };
}
