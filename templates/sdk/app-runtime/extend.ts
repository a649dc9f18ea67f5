import { type CommonClient, createClient, type ExtendOptions, type SpecClients } from "./client.js";
import { type Connection, createConnection } from "./connection.js";
import { type AppLike, channelOfApp } from "./official-app.js";

/** A client that speaks through an official `App`. */
export function extend<Clients extends ReturnType<SpecClients>, Input, Output>(
  app: AppLike,
  options: ExtendOptions<Input, Output>,
  createSpecClients: (connection: Connection) => Clients,
): CommonClient<string, Input, Output> & Clients {
  const connection = createConnection(channelOfApp(app), options.onError ?? console.error);
  return createClient(connection, options, createSpecClients);
}
