import { readFileSync } from "node:fs";
import { Command, CommanderError } from "commander";
import { addCheckCommand } from "./check-command.js";
import { addDevCommand } from "./dev-command.js";
import { exitCodes, printError } from "./terminal.js";
import { addTypesCommand } from "./types-command.js";

const manifest = new URL("../../package.json", import.meta.url);
const { version }: { version: string } = JSON.parse(readFileSync(manifest, "utf8"));

const program = new Command("extgen-host")
  .description("Shows whether an MCP server and its Apps work in each host.")
  .version(version)
  .showHelpAfterError("Add --help to see the usage.")
  .addHelpText("after", "\nExit codes: 0 fine, 1 findings, 2 bad usage or no answer from the server.")
  // A mistyped option is quoted with its value, which may be a header.
  .configureOutput({
    outputError: (text, write) => write(text.replace(/(option '(?:--[\w-]*|-\w)).*'/s, "$1'")),
  })
  .exitOverride();

addCheckCommand(program);
addDevCommand(program);
addTypesCommand(program);

function fail(error: unknown): void {
  const isCommanders = error instanceof CommanderError;
  if (!isCommanders) printError(error);
  process.exitCode = isCommanders && error.exitCode === 0 ? exitCodes.fine : exitCodes.badInput;
}

// A reader such as `head` may leave early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => error.code === "EPIPE" || fail(error));

await program.parseAsync().catch(fail);
