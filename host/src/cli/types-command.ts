import type { Command } from "commander";
import { milliseconds, refuse } from "./flag-values.js";
import { serverOf, takesServer } from "./target.js";
import { exitCodes, exitSoon, interruption, note, progress } from "./terminal.js";

interface Flags {
  out: string;
  check?: boolean;
  timeout?: number;
}

async function types(_operands: string[], { out, check, timeout }: Flags, command: Command): Promise<void> {
  const server = serverOf(command);
  if (!/\.[cm]?ts$/.test(out)) refuse(command, "--out must name a TypeScript file, such as tools.d.ts.");
  const signal = interruption();
  try {
    progress("Listing the server's tools");
    const { listTools } = await import("../types/list-tools.js");
    // The library loads while the server starts.
    const [tools, { declarationsOf }, { save, stateOf }] = await Promise.all([
      listTools({ server, timeout }, signal),
      import("../types/declarations.js"),
      import("../types/types-file.js"),
    ]);
    const { text, warnings } = await declarationsOf(tools);
    for (const warning of warnings) note(`warning: ${warning}`);
    const count = tools.length === 1 ? "1 tool" : `${tools.length} tools`;
    if (!check && (await save(out, text))) return note(`Wrote ${out}, with ${count}.`);
    const state = await stateOf(out, text);
    if (state === "current") return note(`${out} is up to date, with ${count}.`);
    note(`${out} is ${state}. Run this command without --check to write it.`);
    process.exitCode = exitCodes.findings;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    exitSoon();
  }
}

const examples = `
Examples:
  extgen-host types --out app/tools.d.ts -- python server.py
  extgen-host types http://localhost:3000/mcp --out app/tools.d.ts --check`;

export function addTypesCommand(program: Command): void {
  takesServer(program.command("types"))
    .summary("write the types of the server's tools, for an App")
    .description("Writes a declaration file with which callTool and the hooks know an MCP server's tools.")
    .requiredOption("--out <file>", "the file to write, such as app/tools.d.ts")
    .option("--check", "write nothing, and exit with 1 if the file is missing or stale")
    .option(
      "--timeout <seconds>",
      "how long to wait for one answer (default: 30, and 10 to connect)",
      milliseconds,
    )
    .addHelpText("after", examples)
    .action(types);
}
