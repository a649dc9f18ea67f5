import { type Command, Option } from "commander";
import { formatOption, type ReportFormat } from "./options.js";
import { runCommand } from "./report.js";

const thresholds = ["breaking", "review", "any", "never"] as const;

export interface DiffOptions {
  format: ReportFormat;
  failOn: (typeof thresholds)[number];
  waivers?: string;
  verbose?: boolean;
}

const examples = `
Examples:
  extgen diff old.md new.md
  extgen diff origin/main:docs/spec.md docs/spec.md --format github
  extgen diff spec/acme/spec.md new.md --fail-on review --waivers waivers.json`;

export function addDiffCommand(program: Command): void {
  program
    .command("diff")
    .summary("show what a new version of a spec changes, and whom it breaks")
    .description(
      "Compares two versions of a spec. Each is markdown, an extract or a model, as FILE or GIT-REF:PATH.",
    )
    .argument("<old>", "the version that is implemented")
    .argument("<new>", "the version to move to")
    .addOption(formatOption())
    .addOption(
      new Option("--fail-on <severity>", "the mildest change that exits with 1")
        .choices(thresholds)
        .default("breaking"),
    )
    .option("--waivers <file>", "changes to let through, each with its reason")
    .option("--verbose", "list the warnings from reading the documents")
    .addHelpText("after", examples)
    .action((old: string, next: string, options: DiffOptions) =>
      runCommand(async (reporter) => (await import("./diff.js")).runDiff(old, next, options, reporter)),
    );
}
