import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Command, Option } from "commander";
import type { CheckOptions, Format } from "../check/index.js";
import { callsOf, collect, milliseconds, profilesOf, refuse } from "./flag-values.js";
import { serverOf, takesServer } from "./target.js";
import { exitCodes, exitSoon, interruption, note, progress, say, wantsColour } from "./terminal.js";

interface Flags extends Pick<CheckOptions, "manifest" | "pluginRoot" | "uses" | "timeout" | "browser"> {
  host?: string[];
  format: Format;
  call?: string[];
  calls: boolean;
  strict?: boolean;
  spec?: string[];
  render?: boolean;
  report?: string;
}

const formats: Format[] = ["text", "json", "github"];

async function check(_operands: string[], flags: Flags, command: Command): Promise<void> {
  const { host, format, call = [], calls, strict, spec, render, report: folder, ...options } = flags;
  const request = { ...options, server: serverOf(command), call: callsOf(command, "--call", call) };
  const { checkServer } = await import("../check/check-server.js");
  const hosts = host && (await profilesOf(command, host));
  const specs = spec && (await (await import("../core/specs.js")).loadSpecs(spec));
  if (folder !== undefined) {
    await mkdir(folder, { recursive: true }).catch(({ code }: NodeJS.ErrnoException) =>
      refuse(command, `--report needs a folder, and ${JSON.stringify(folder)} can't be made one (${code}).`),
    );
  }
  const signal = interruption();
  try {
    const checking = checkServer({
      ...request,
      hosts,
      specs,
      render: folder === undefined ? render : "screenshots",
      callReadOnly: calls,
      signal,
      onProgress: progress,
    });
    // The formats load while the server starts.
    const [report, { formatReport, hasFailed }] = await Promise.all([
      checking,
      import("../check/format/index.js"),
    ]);
    say(
      formatReport(report, format, {
        colour: wantsColour(process.stdout),
        width: process.stdout.columns,
        strict,
      }),
    );
    if (folder !== undefined) {
      const page = join(folder, "index.html");
      await writeFile(page, formatReport(report, "html", { strict }));
      note(`Wrote ${page}`);
    }
    process.exitCode = hasFailed(report, strict) ? exitCodes.findings : exitCodes.fine;
  } catch (error) {
    if (signal.aborted) return;
    if (
      error instanceof Error &&
      "code" in error &&
      error.code === "timeout" &&
      !error.message.includes("--timeout")
    )
      error.message += "\nWait longer with --timeout.";
    throw error;
  } finally {
    exitSoon();
  }
}

const examples = `
Examples:
  extgen-host check -- node server.js
  extgen-host check http://localhost:3000/mcp -H "Authorization: Bearer $TOKEN"
  extgen-host check --host standard --format github -- python server.py

Exit codes: 0 no errors, 1 errors, 2 bad usage or no answer from the server.`;

export function addCheckCommand(program: Command): void {
  takesServer(program.command("check"))
    .summary("list what each host would refuse or lack")
    .description("Connects to an MCP server, and lists what each host would refuse or lack.")
    .option(
      "--host <profile>",
      "a profile, or a family's name for all of its profiles (repeatable; default: all)",
      collect,
    )
    .addOption(new Option("--format <format>", "how to print the report").choices(formats).default("text"))
    .option("--render", "also run each App in a headless browser")
    .option("--report <folder>", "render, and write index.html there, with screenshots")
    .option("--browser <path>", "the Chromium or Chrome to render with (default: this machine's)")
    .option(
      "--spec <folder>",
      "a generated package, whose spec the standard host follows too (repeatable)",
      collect,
    )
    .option("--manifest <file>", "a plugin manifest to check as well")
    .option(
      "--plugin-root <folder>",
      "where the manifest's paths start (default: its folder, or the one above a hidden folder)",
    )
    .option(
      "--uses <extension>",
      "add a feature that only the App knows of, such as modelContext (repeatable)",
      collect,
    )
    .option("--call <tool[=json]>", "call this tool too, even if it is not read-only (repeatable)", collect)
    .option("--no-calls", "call no tool but those named by --call")
    .option("--timeout <seconds>", "how long to wait for one answer (default: 15)", milliseconds)
    .option("--strict", "exit with 1 on a warning too")
    .addHelpText("after", examples)
    .action(check);
}
