import { type Live, live } from "../runtime/live.js";
import { type Connection, unsupported } from "./connection.js";
import { hostContextChanged, resourceTeardown } from "./inbox.js";
import {
  type Client,
  createClient,
  type HostCapabilities,
  type HostContext,
  type HostInfo,
} from "./stand-in.js";

/** MCP Apps itself: what is generated from its spec, and the behaviour that no schema states. */
export interface StandardClient extends Client {
  /** The theme, styles, display mode and the rest, whole after each change. */
  readonly hostContext: Live<HostContext>;
  readonly hostInfo: () => HostInfo | undefined;
  readonly hostCapabilities: () => HostCapabilities | undefined;
  /** The host waits, for a time of its choosing, until every handler has finished. Returns the function that removes it. */
  readonly onTeardown: (handler: () => unknown) => () => void;
  /** Ends the connection. To have the host remove the app, use `requestTeardown`. */
  readonly close: () => Promise<void>;
}

export function standardClient(connection: Connection): StandardClient {
  const { channel, report, listen } = connection;
  const client = createClient(connection);
  const hostContext: Live<HostContext> = live(report, (set) => {
    let context: HostContext = {};
    listen(hostContextChanged, (change) => set((context = { ...context, ...change })), true);
  });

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
      // A host need not announce a change that the app asked for.
      if (result.mode !== hostContext.get()?.displayMode)
        channel.inbox.deliver(hostContextChanged, { displayMode: result.mode } satisfies Pick<
          HostContext,
          "displayMode"
        >);
      return result;
    },
    onTeardown: (handler) =>
      connection.answer({
        method: resourceTeardown,
        respond: () => Promise.resolve().then(handler).catch(report),
      }),
  };
}
