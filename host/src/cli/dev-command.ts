import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { type Command, InvalidArgumentError } from "commander";
import type { PreviewOptions } from "../dev/index.js";
import { callsOf, collect, milliseconds, profilesOf } from "./flag-values.js";
import { serverOf, takesServer } from "./target.js";
import { exitSoon, interruption, note, progress, say } from "./terminal.js";

interface Flags {
  host?: string;
  spec?: string[];
  port?: number;
  framePort?: number;
  folder?: string;
  readOnly?: boolean;
  manifest?: string;
  pluginRoot?: string;
  registered?: boolean;
  timeout?: number;
  launch?: string;
  open?: boolean;
}

const retryMs = 200;

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("Give a whole number up to 65535.");
}

async function pluginOf(file: string, root: string | undefined): Promise<PreviewOptions["plugin"]> {
  const [{ readPlugin }, { folderFiles }] = await Promise.all([
    import("../check/manifest.js"),
    import("../index.js"),
  ]);
  const plugin = await readPlugin(file, root);
  return { manifest: plugin.manifest, files: folderFiles(plugin.root, { readOnly: true }) };
}

/** A server that is started beside the preview may take a while to listen. */
async function waitFor(url: string | URL, signal: AbortSignal): Promise<void> {
  const { isDown } = await import("../dev/session/reachability.js");
  if (!(await isDown(url))) return;
  note(`Nothing listens at ${new URL(url).origin} yet. Waiting for it; press Ctrl+C to stop.`);
  while (await isDown(url)) await setTimeout(retryMs, undefined, { signal });
}

async function openInBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  await open(url).catch(() => note("No browser could be opened. Open the address yourself."));
}

async function dev(_operands: string[], flags: Flags, command: Command): Promise<void> {
  const {
    spec,
    host = spec && "standard",
    manifest,
    pluginRoot,
    open,
    port,
    framePort,
    folder,
    readOnly,
    registered,
    timeout,
  } = flags;
  const calls = callsOf(command, "--launch", flags.launch === undefined ? [] : [flags.launch]);
  const [launch] = Object.entries(calls).map(([tool, args]) => ({ tool, args }));
  const server = serverOf(command);
  const { startPreview } = await import("../dev/index.js");
  const [profile] = host === undefined ? [] : await profilesOf(command, [host]);
  const plugin = manifest === undefined ? undefined : await pluginOf(manifest, pluginRoot);
  const specs = spec && (await (await import("../core/specs.js")).loadSpecs(spec));
  const signal = interruption();
  try {
    if ("url" in server) await waitFor(server.url, signal);
    progress("Connecting to the server");
    const settings = { port, framePort, folder, readOnly, registered, timeout, specs };
    const preview = await startPreview({ ...settings, server, profile, plugin, launch, signal });
    say(preview.url);
    note("The preview is at this address, which is for you alone. Press Ctrl+C to stop it.");
    if (open) await openInBrowser(preview.invite());
    if (!signal.aborted) await once(signal, "abort");
    await preview.close();
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    exitSoon();
  }
}

const examples = `
Examples:
  extgen-host dev --open -- node server.js
  extgen-host dev --folder ./samples -- python server.py
  extgen-host dev http://localhost:3000/mcp --host standard --spec ./notes`;

export function addDevCommand(program: Command): void {
  takesServer(program.command("dev"))
    .summary("try the server's Apps in a browser, under each host's limits")
    .description("Serves a page in which an MCP server's Apps run under a simulated host.")
    .option("--host <profile>", "the host to start in, such as standard; the page can switch to any other")
    .option("--spec <folder>", "a generated package for the standard host to follow (repeatable)", collect)
    .option("--port <number>", "the port on 127.0.0.1 (default: a free one)", portNumber)
    .option(
      "--frame-port <number>",
      "the first of 32 ports, one for each App (default: free ones)",
      portNumber,
    )
    .option("--folder <folder>", "the files that Apps can open and save (default: none)")
    .option("--read-only", "let no App save a file of the folder")
    .option("--manifest <file>", "a plugin manifest, whose onboarding can then be run")
    .option("--plugin-root <folder>", "where the manifest's paths start (default: as for check)")
    .option(
      "--registered",
      "treat the server as registered with the host's vendor, not as a direct connection",
    )
    .option("--launch <tool[=json]>", "call this tool and show its App, each time that a host starts")
    .option(
      "--timeout <seconds>",
      "how long to wait for one answer (default: 30, and 10 to connect)",
      milliseconds,
    )
    .option("--open", "open the page in the default browser")
    .addHelpText("after", examples)
    .action(dev);
}
