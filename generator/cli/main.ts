import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { Reporter } from "../diagnostics/reporter.js";
import { packagePath } from "../package-root.js";
import { addDiffCommand } from "./diff-command.js";
import { addGenerateCommand } from "./generate-command.js";
import { addOutlineCommand } from "./outline-command.js";
import { exitCodes, printDiagnostics, reportThrown } from "./report.js";
import { addStatementsCommand } from "./statements-command.js";
import { addUpdateCommand } from "./update-command.js";

const { version }: { version: string } = JSON.parse(readFileSync(packagePath("package.json"), "utf8"));

const program = new Command("extgen")
  .description(
    "Turns the markdown specs of MCP extensions into TypeScript packages, and tells what a new version breaks.",
  )
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .addHelpText("after", "\nExit codes: 0 fine, 1 findings, 2 bad input or usage.")
  .exitOverride();

addGenerateCommand(program);
addOutlineCommand(program);
addDiffCommand(program);
addUpdateCommand(program);
addStatementsCommand(program);

function fail(error: unknown): void {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? exitCodes.fine : exitCodes.badInput;
    return;
  }
  const reporter = new Reporter();
  reportThrown(error, reporter);
  printDiagnostics(reporter);
  process.exitCode = exitCodes.badInput;
}

// A reader such as `head` may leave early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));

program.parseAsync().catch(fail);
