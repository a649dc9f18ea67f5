import { type Client, createClient } from "../app-standard/client.js";
import { checkMcpUiHostContext } from "../app-standard/client/checks.js";
import { hostContextChanged, resourceTeardown } from "../app-standard/methods.js";
import type {
  McpUiDisplayMode,
  McpUiHostContext,
  McpUiInitializeResult,
} from "../app-standard/types/index.js";
import { invalid } from "../runtime/errors.js";
import { type Live, live } from "../runtime/live.js";
import { type Connection, unsupported } from "./connection.js";

/** MCP Apps itself: what is generated from its spec, and the behaviour that no schema states. */
export interface StandardClient extends Client {
  /** The theme, styles, display mode and the rest, whole after each change. */
  readonly hostContext: Live<McpUiHostContext>;
  readonly hostInfo: () => McpUiInitializeResult["hostInfo"] | undefined;
  readonly hostCapabilities: () => McpUiInitializeResult["hostCapabilities"] | undefined;
  /** The host waits, for a time of its choosing, until every handler has finished. Returns the function that removes it. */
  readonly onTeardown: (handler: () => unknown) => () => void;
  /** Ends the connection. To have the host remove the app, use `requestTeardown`. */
  readonly close: () => Promise<void>;
}

/** A key whose new value is malformed is reported, and keeps the value that it had. */
function hostContextOf({ report, listen }: Connection): Live<McpUiHostContext> {
  function isValid([key, value]: [string, unknown]) {
    const issues = checkMcpUiHostContext({ [key]: value });
    if (issues.length > 0) report(invalid("invalid-value", "host context", issues));
    return issues.length === 0;
  }
  let context: McpUiHostContext = {};
  const merge = (change: object) =>
    (context = { ...context, ...Object.fromEntries(Object.entries(change).filter(isValid)) });
  return live(report, (set) => listen(hostContextChanged, (change) => set(merge(change)), true));
}

export function standardClient(connection: Connection): StandardClient {
  const { channel, report } = connection;
  const client = createClient(connection);
  const hostContext = hostContextOf(connection);

  return {
    ...client,
    hostContext,
    hostInfo: channel.hostInfo as StandardClient["hostInfo"],
    hostCapabilities: channel.hostCapabilities as StandardClient["hostCapabilities"],
    close: channel.close,
    async requestDisplayMode(params, options) {
      if (hostContext.get()?.availableDisplayModes?.includes(params.mode) === false)
        throw unsupported(`The host has no ${params.mode} mode`);
      const result = await client.requestDisplayMode(params, options);
      const shown: McpUiDisplayMode | undefined = hostContext.get()?.displayMode;
      // A host need not announce a change that the app asked for.
      if (result.mode !== shown) channel.inbox.deliver(hostContextChanged, { displayMode: result.mode });
      return result;
    },
    onTeardown: (handler) =>
      connection.answer({
        method: resourceTeardown,
        respond: () => Promise.resolve().then(handler).catch(report),
      }),
  };
}
