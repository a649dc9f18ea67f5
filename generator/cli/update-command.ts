import type { Command } from "commander";
import { projectOption } from "./options.js";
import { runCommand } from "./report.js";

export interface UpdateOptions {
  address?: string;
  cached?: boolean;
  project?: string;
}

export function addUpdateCommand(program: Command): void {
  program
    .command("update")
    .argument("<name>", "a bundled spec")
    .argument("[source]", "a URL or a file")
    .option("--address <url>", "remember this address, without downloading from it")
    .option("--cached", "read the pinned text again, from the cache")
    .addOption(projectOption())
    .action((name: string, source: string | undefined, options: UpdateOptions) =>
      runCommand(async (reporter) => (await import("./update.js")).update(name, source, options, reporter)),
    );
}
