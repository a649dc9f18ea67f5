import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasUpstream, readUpstream } from "../../test/support/upstream.js";
import { buildCommand } from "../build/command.js";
import { withScratch } from "../support/scratch.js";
import { extgen, measure } from "./generate/measure.js";
import { printShapes } from "./generate/shapes.js";
import { printTable } from "./support/table.js";

// Near the most lines that a document may have.
const sizes = [1, 10, 20];

/** `count` copies of the documents, each with its own types, keys and headings, so that each has the same changes. */
function multiplied(texts: readonly string[], count: number): string[] {
  const names = texts.flatMap((text) =>
    Array.from(text.matchAll(/^(?:interface|type) (\w+)/gm), ([, name]) => name),
  );
  const declared = new RegExp(`\\b(?:${names.join("|")})\\b`, "g");
  const copy = (text: string, index: number) =>
    text
      .replace(declared, `$&V${index}`)
      .replace(/\bopenai\/(?=[a-z]+)/g, `openai/v${index}`)
      .replace(/^(##+) (?!Schema|Examples?|Behavior Details|Capability Advertisement)/gm, `$1 V${index} `)
      .replace(/\]\(#/g, `](#v${index}-`)
      .replace(/^# .*/, "");
  return texts.map(
    (text) => `# Copies\n\n${Array.from({ length: count }, (_, index) => copy(text, index)).join("\n\n")}`,
  );
}

const diffArgs = (...files: string[]) => ["diff", ...files, "--fail-on", "never"];

/** Cold `extgen diff`, from markdown to the report. */
export default async function benchDiff(): Promise<void> {
  await withScratch(buildCommand);
  await withScratch(async (scratch) => {
    printShapes(scratch, diffArgs);
    if (!hasUpstream) return console.log("The rest needs the upstream documents (EXTGEN_UPSTREAM).");
    const texts = ["previous", "current"].map((name) => readUpstream(`openai/${name}.md`));
    const rows = sizes.map((size) => {
      const files = multiplied(texts, size).map((text, index) => {
        const file = join(scratch, `version-${index}.md`);
        writeFileSync(file, text);
        return file;
      });
      const { seconds, cpuSeconds, megabytes } = measure(scratch, [extgen, ...diffArgs(...files)]);
      return [`Two versions of the OpenAI document × ${size}`, seconds, cpuSeconds, megabytes];
    });
    printTable(["Input", "Time, s", "CPU, s", "MB"], rows);
  });
}
