import type { Command } from "commander";
import { runCommand } from "./report.js";
import { say } from "./terminal.js";

export function addOutlineCommand(program: Command): void {
  program
    .command("outline")
    .summary("print what extgen understands of a document, as a spec")
    .description(
      "Prints the headings, types, keys and methods of a document as explicit markdown, which generates the same code.",
    )
    .argument("<file>", "a markdown file")
    .action((file: string) =>
      runCommand(async (reporter) => {
        const extract = (await import("../spec/read-document.js")).readDocument(file, reporter);
        if (!extract || reporter.failed) return false;
        (await import("../link/leftovers.js")).reportLeftOut(extract.doubts ?? [], reporter);
        const outline = (await import("../outline/print.js")).printOutline(extract);
        (await import("../outline/verify.js")).verifyOutline(outline, extract, reporter);
        say(outline.trimEnd());
        return false;
      }),
    );
}
