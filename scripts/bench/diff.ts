import { Reporter } from "../../generator/diagnostics/reporter.js";
import { diffSpecs } from "../../generator/diff/index.js";
import { formatReport } from "../../generator/diff/report/index.js";
import { extractSpec } from "../../generator/extract/index.js";
import { hasUpstream, readUpstream } from "../../test/support/upstream.js";
import { race } from "./support/race.js";
import { printTable } from "./support/table.js";

const sizes = [1, 10, 100];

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

export default async function benchDiff(): Promise<void> {
  if (!hasUpstream) return console.log("Skipped: the upstream documents are not here.\n");
  const texts = ["previous", "current"].map((name) => readUpstream(`openai/${name}.md`));
  const rows = [];
  for (const size of sizes) {
    const [old = "", next = ""] = multiplied(texts, size);
    const extract = (text: string) => extractSpec({ file: "spec.md", text }, new Reporter());
    const start = performance.now();
    const [before, after] = [extract(old), extract(next)];
    const reading = performance.now() - start;
    const changes = diffSpecs(before, after);
    // Copies, so that no round finds the fingerprints of an earlier one.
    const rounds = 3;
    const fresh = Array.from({ length: rounds }, () =>
      [before, after].map((facts) => ({
        ...facts,
        types: facts.types.map((type) => ({ ...type, schema: structuredClone(type.schema) })),
      })),
    );
    const times = await race(
      {
        compare: () => {
          const [a = before, b = after] = fresh.pop() ?? [];
          return diffSpecs(a, b);
        },
        report: () => formatReport({ old: "old", next: "new", changes }, "text"),
      },
      rounds,
    );
    rows.push([
      `${size}×`,
      next.length / 1024,
      changes.length,
      reading,
      times.compare,
      times.report,
      times.compare / size,
    ]);
  }
  printTable(
    ["Size", "KiB", "Changes", "Read both, ms", "Compare, ms", "Report, ms", "Compare per copy, ms"],
    rows,
  );
}
