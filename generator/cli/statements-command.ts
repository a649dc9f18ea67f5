import type { Command } from "commander";
import { projectOption } from "./options.js";
import { runCommand } from "./report.js";

export function addStatementsCommand(program: Command): void {
  program
    .command("statements")
    .summary("list a spec's statements, to cite in a supplement")
    .description("Lists each statement of a spec as ID@FINGERPRINT, its level and its text.")
    .argument("<spec>", "the name of a bundled spec, or a markdown file")
    .addOption(projectOption())
    .action((spec: string, { project }: { project?: string }) =>
      runCommand(async (reporter) => {
        (await import("./statements.js")).listStatements(spec, project, reporter);
        return false;
      }),
    );
}
