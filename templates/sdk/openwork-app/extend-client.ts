import type { Client } from "../openwork/client.js";
import { needsClick } from "../openwork-common/needs-click.js";
import { toolResultOf } from "../app-runtime/tool-values.js";
import type { Connection } from "../app-runtime/connection.js";
import { derived } from "../runtime/live.js";

export function extendClient(client: Client, connection: Connection) {
  const results = toolResultOf(connection);
  return {
    ...client,
    /** The launch binding, from the last delivered result that had one. */
    mcpApp: derived(results, connection.report, client.readMcpApp),
    /** The names of the gateway's tools, from the last delivered result that had them. */
    serverTools: derived(results, connection.report, client.readServerTools),
    needsClick,
  };
}
