import { type Command, InvalidArgumentError, Option } from "commander";
import { isAddress } from "../spec/download.js";
import { isCommit } from "../spec/revision.js";
import { defaultOut, formatOption, projectOption, type ReportFormat } from "./options.js";
import { runCommand } from "./report.js";

export interface UpdateOptions {
  dryRun?: boolean;
  format: ReportFormat;
  force?: boolean;
  cached?: boolean;
  recite?: boolean;
  address?: string;
  revision?: string;
  out: string;
  project?: string;
}

function address(value: string): string {
  if (isAddress(value) && URL.canParse(value)) return value;
  throw new InvalidArgumentError("Give an http or https URL.");
}

function revision(value: string): string {
  if (isCommit(value)) return value;
  throw new InvalidArgumentError("Give all 40 characters of the commit's hash.");
}

export function addUpdateCommand(program: Command): void {
  program
    .command("update")
    .summary("move a bundled spec to a new upstream version")
    .description(
      "Shows what a new version changes and which supplements need a look, then pins it, writes its outline to spec.md and regenerates.",
    )
    .argument("<name>", "a bundled spec")
    .argument("[source]", "a URL, which is remembered, or a file (by default, the pin's address)")
    .option("--dry-run", "change nothing; exit with 1 if there are findings")
    .addOption(formatOption())
    .option(
      "--force",
      "pin it even if it breaks a supplement, is unlike the pinned version or replaces an edited spec.md",
    )
    .option("--cached", "outline the pinned text again, after a change to extgen itself")
    .addOption(
      new Option(
        "--recite",
        "after reading the reworded sentences, make the supplements cite them as they are now",
      )
        .implies({ cached: true })
        .conflicts("dryRun"),
    )
    .option("--address <url>", "remember this address, without downloading from it", address)
    .option("--revision <commit>", "the upstream commit to download, or that the file is from", revision)
    .option("--out <dir>", "where the packages go", defaultOut)
    .addOption(projectOption())
    .action(async (name: string, source: string | undefined, options: UpdateOptions, command: Command) => {
      if (options.cached && source !== undefined)
        command.error(`error: --${options.recite ? "recite" : "cached"} goes with no URL or file`);
      await runCommand(async (reporter) =>
        (await import("./update.js")).update(name, source, options, reporter),
      );
    });
}
