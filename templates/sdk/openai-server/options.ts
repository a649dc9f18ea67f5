import type { McpServer, ServerContext } from "@modelcontextprotocol/server";
import type { HostName } from "./named-hosts.js";

export interface FormOptions {
  /**
   * Signs what a call carries from round to round: at least 32 bytes, the same on every replica. The
   * default is a random key, which only this process knows.
   */
  secret?: string | Uint8Array;
  /** How long a person may take over one form. Defaults to 30 minutes. */
  timeoutMs?: number;
  /** How often one form is shown before invalid answers fail the call. Defaults to 3. */
  attempts?: number;
}

export interface ServerOptions {
  /** Refuse at registration what any of these hosts would refuse. The spec's own rules always apply. */
  hosts?: readonly HostName[];
  /**
   * Names the person behind a request, from what your authentication verified. Settings are kept per
   * caller, so over HTTP they need it. A form can be answered only by the caller who was asked, or
   * without this option, with the same access token.
   */
  caller?: (ctx: ServerContext) => string | Promise<string>;
  forms?: FormOptions;
}

/** What every helper works on. */
export interface Setup extends ServerOptions {
  server: McpServer;
}
