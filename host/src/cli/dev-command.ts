import { once } from "node:events";
import { type Command, InvalidArgumentError } from "commander";
import type { Plugin } from "../chatgpt/options.js";
import { callsOf, milliseconds, profilesOf } from "./flag-values.js";
import { serverOf, takesServer } from "./target.js";
import { exitSoon, interruption, note, progress, say } from "./terminal.js";

interface Flags {
  host?: string;
  port?: number;
  folder?: string;
  readOnly?: boolean;
  manifest?: string;
  pluginRoot?: string;
  registered?: boolean;
  timeout?: number;
  launch?: string;
  open?: boolean;
}

function portNumber(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("Give a whole number up to 65535.");
}

async function pluginOf(file: string, root: string | undefined): Promise<Plugin> {
  const [{ readPlugin }, { folderFiles }] = await Promise.all([
    import("../check/manifest.js"),
    import("../chatgpt/files/folder-files.js"),
  ]);
  const plugin = await readPlugin(file, root);
  return { manifest: plugin.manifest, files: folderFiles(plugin.root, { readOnly: true }) };
}

async function openInBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  await open(url).catch(() => note("No browser could be opened. Open the address yourself."));
}

async function dev(_operands: string[], flags: Flags, command: Command): Promise<void> {
  const { host, manifest, pluginRoot, open, port, folder, readOnly, registered, timeout } = flags;
  const calls = callsOf(command, "--launch", flags.launch === undefined ? [] : [flags.launch]);
  const [launch] = Object.entries(calls).map(([tool, args]) => ({ tool, args }));
  const server = serverOf(command);
  const { startPreview } = await import("../dev/index.js");
  const [profile] = host === undefined ? [] : await profilesOf(command, [host]);
  const plugin = manifest === undefined ? undefined : await pluginOf(manifest, pluginRoot);
  const signal = interruption();
  try {
    progress("Connecting to the server");
    const settings = { port, folder, readOnly, registered, timeout };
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
  extgen-host dev http://localhost:3000/mcp --host openwork-dashboard`;

export function addDevCommand(program: Command): void {
  takesServer(program.command("dev"))
    .summary("try the server's Apps in a browser, under each host's limits")
    .description("Serves a page in which an MCP server's Apps run under a simulated host.")
    .option("--host <profile>", "the host to start in, such as openwork-chat (default: chatgpt-desktop)")
    .option("--port <number>", "the port on 127.0.0.1 (default: a free one)", portNumber)
    .option("--folder <folder>", "the files that Apps can open and save (default: none)")
    .option("--read-only", "let no App save a file of the folder")
    .option("--manifest <file>", "a plugin manifest, whose onboarding can then be run")
    .option("--plugin-root <folder>", "where the manifest's paths start (default: as for check)")
    .option("--registered", "treat the server as registered with OpenAI, not as a direct connection")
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
