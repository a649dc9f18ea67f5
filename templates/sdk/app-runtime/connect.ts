import * as methods from "../app-standard/methods.js";
import { protocolVersion } from "../app-standard/constants.js";
import type {
  McpUiAppCapabilities,
  McpUiInitializeParams,
  McpUiInitializeResult,
} from "../app-standard/types/index.js";
import { ExtensionError } from "../runtime/errors.js";
import { isRecord } from "../runtime/slot-access.js";
import { watchPageSize } from "./auto-resize.js";
import { type CommonClient, createClient, type ExtendOptions, type SpecClients } from "./client.js";
import { type Channel, type Connection, createConnection } from "./connection.js";
import { Inbox, type Params } from "./inbox.js";
import { jsonRpcPeer, type RequestOptions, refuseMethod, type Transport } from "./json-rpc.js";
import { parentWindow } from "./parent-window.js";
import { toolValues } from "./tool-values.js";

export interface ConnectOptions<Input = Params, Output = Params>
  extends ExtendOptions<Input, Output>,
    Pick<RequestOptions, "signal" | "timeout"> {
  name: string;
  version: string;
  /** What the app declares to the host, such as its `availableDisplayModes`. */
  capabilities?: McpUiAppCapabilities;
  /** Whether to tell the host the page's size whenever it changes. On by default, where there is a page. */
  autoResize?: boolean;
  /** Takes the place of the parent window, as in a test. */
  transport?: Transport;
}

interface Session {
  connection: Connection;
  client: object;
  schemas: ExtendOptions<unknown, unknown>;
}

/** A host shakes hands once with a page, and hot reload runs the page's modules again. */
const sessions = new WeakMap<Transport, Promise<Session>>();

async function openSession(
  transport: Transport,
  options: ConnectOptions<unknown, unknown>,
  createSpecClients: SpecClients,
): Promise<Session> {
  const { name, version, capabilities = {}, autoResize = true, onError: report = console.error } = options;
  const inbox = new Inbox();
  let host: Partial<McpUiInitializeResult> = {};
  let open = true;
  let stopResizing: (() => void) | undefined;

  const channel: Channel = {
    ...jsonRpcPeer(transport, {
      report,
      onNotification: (method, params) => inbox.deliver(method, params),
      onRequest: async (method, params) =>
        inbox.respond(method, params) ??
        (["ping", methods.resourceTeardown].includes(method) ? {} : refuseMethod()),
      onClose() {
        open = false;
        sessions.delete(transport);
        stopResizing?.();
      },
    }),
    inbox,
    hostCapabilities: () => host.hostCapabilities,
    hostInfo: () => host.hostInfo,
    isOpen: () => open,
    close: () => transport.close(),
  };
  const connection = createConnection(channel, report);
  const client = createClient(connection, options, createSpecClients);

  await transport.start();
  try {
    const params: McpUiInitializeParams = {
      appInfo: { name, version },
      appCapabilities: capabilities,
      protocolVersion,
    };
    host = await connection.request(methods.initialize, params, options);
    if (!isRecord(host.hostCapabilities))
      throw new ExtensionError(
        "invalid-result",
        "The host's answer to ui/initialize has no hostCapabilities",
      );
    await channel.notify(methods.initialized, {});
  } catch (error) {
    await transport.close();
    throw error;
  }
  inbox.start(host.hostContext ?? {});
  if (open && autoResize && typeof ResizeObserver === "function")
    stopResizing = watchPageSize((size) => client.sendSizeChanged(size).catch(report));
  return { connection, client, schemas: options };
}

/** Connects over the transport, or joins the connection that it already has. */
export async function connect<Clients extends ReturnType<SpecClients>, Input, Output>(
  options: ConnectOptions<Input, Output>,
  createSpecClients: (connection: Connection) => Clients,
): Promise<CommonClient<string, Input, Output> & Clients> {
  const { transport = parentWindow, input, output } = options;
  const opening = sessions.get(transport) ?? openSession(transport, options, createSpecClients);
  sessions.set(transport, opening);
  opening.catch(() => sessions.get(transport) === opening && sessions.delete(transport));
  const session = await opening;
  if (input !== session.schemas.input || output !== session.schemas.output) {
    session.client = { ...session.client, ...toolValues(session.connection, options) };
    session.schemas = options;
  }
  return session.client as CommonClient<string, Input, Output> & Clients;
}
