import { stat } from "node:fs/promises";
import { HostError } from "@extgen/sdk/internal";
import type { HostOf } from "../core/create-host.js";
import type { ProfileName } from "../core/registry.js";
import { kindOf } from "../core/server-source.js";
import { previewProfile } from "../families.js";
import { openSite } from "./http/site.js";
import type { PreviewOptions } from "./options.js";
import { Workbench } from "./session/workbench.js";

export interface Preview<Name extends ProfileName = typeof previewProfile> extends AsyncDisposable {
  /** The page's address. It holds the token, so whoever has it can use the server and the folder. */
  readonly url: string;
  /** The host that the page shows now. Choosing or restarting one on the page makes a new one. */
  readonly host: HostOf<Name>;
  /** An address that leads to `url` once. Give this to another program, as all users can read its arguments. */
  invite(): string;
  /** Connects to the server anew, which restarts a command. Open Apps go on. A failure shows on the page too. */
  reconnect(): Promise<void>;
  /** Loads every open App again, from the server's current document. */
  reloadApps(): Promise<void>;
  /** Removes uncaught errors from beneath the Apps, as after a hot update that may have mended them. */
  dismissErrors(): void;
  /** Stops serving, and ends the host and with it the server's process. */
  close(): Promise<void>;
}

async function assertOptions({
  server,
  port = 0,
  framePort = 0,
  folder,
  development,
}: PreviewOptions): Promise<void> {
  const refusal = (message: string) => new HostError("invalid-options", message);
  kindOf(server);
  for (const [name, number] of Object.entries({ port, framePort })) {
    if (!Number.isInteger(number) || number < 0 || number > 65535)
      throw refusal(`\`${name}\` must be a whole number up to 65535, not ${number}.`);
  }
  if (development && !(URL.canParse(development.origin) && /^https?:\/\//.test(development.origin)))
    throw refusal("`development.origin` must be an address such as http://localhost:5173.");
  // The first host may have no use for the folder, but a later one does.
  if (folder !== undefined && !(await stat(folder).catch(() => undefined))?.isDirectory())
    throw refusal(`${JSON.stringify(folder)} is not a folder.`);
}

/** Serves a page in which the server's Apps run under a simulated host. Rejects if the server can't be reached. */
export async function startPreview<Name extends ProfileName = typeof previewProfile>(
  options: PreviewOptions<Name>,
): Promise<Preview<Name>> {
  const { port, framePort, profile = previewProfile, signal } = options;
  await assertOptions(options);
  const site = await openSite({
    page: "page",
    port,
    framePort,
    frameAt: (key, request) => workbench.frameAt(key, request),
    onSocket: (socket) => workbench.serve(socket),
  });
  const workbench: Workbench = new Workbench(options, site.origins);
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= workbench.close().finally(() => site.close()));
  const giveUp = () => void close();

  signal?.addEventListener("abort", giveUp);
  try {
    signal?.throwIfAborted();
    await workbench.start(profile);
  } catch (error) {
    await close();
    throw signal?.aborted ? signal.reason : error;
  } finally {
    signal?.removeEventListener("abort", giveUp);
  }
  return {
    url: site.gate.url,
    get host() {
      return workbench.run.host as HostOf<Name>;
    },
    invite: () => site.gate.invite(),
    reconnect: () => workbench.run.connection.reconnect(),
    reloadApps: () => workbench.run.reloadAll(),
    dismissErrors: () => workbench.run.dismissFindings(({ rule }) => rule === "uncaught-error"),
    close,
    [Symbol.asyncDispose]: close,
  };
}
