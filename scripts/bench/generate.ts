import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { packagePath } from "../../generator/package-root.js";
import { bundledSpecs } from "../../generator/spec/bundled.js";
import { hasUpstream, readUpstream } from "../../test/support/upstream.js";
import { buildCommand } from "../build/command.js";
import { withScratch } from "../support/scratch.js";
import { declarationsOf, scaledSpec } from "./generate/inputs.js";
import { type Cost, extgen, measure } from "./generate/measure.js";
import { printShapes } from "./generate/shapes.js";
import { printTable } from "./support/table.js";

const newFolder = (scratch: string) => mkdtempSync(join(scratch, "out-"));

function compare(scratch: string, title: string, rounds: number, ourArgs: string[], documents: string[]) {
  const declarations = join(scratch, "declarations.ts");
  writeFileSync(declarations, declarationsOf(documents));
  const runs = Array.from({ length: rounds }, () => ({
    ours: measure(scratch, [extgen, "generate", ...ourArgs, "--out", newFolder(scratch)]),
    peer: measure(scratch, [join(scratch, "peer.cjs"), declarations, newFolder(scratch)]),
  }));
  const best = (key: keyof Cost) => ({
    ours: Math.min(...runs.map(({ ours }) => ours[key])),
    peer: Math.min(...runs.map(({ peer }) => peer[key])),
  });
  const [time, cpu, memory] = [best("seconds"), best("cpuSeconds"), best("megabytes")];
  return [title, time.ours, time.peer, time.peer / time.ours, cpu.peer / cpu.ours, memory.ours, memory.peer];
}

function upstreamRows(scratch: string) {
  const markdown = readUpstream("openai/current.md");
  return [1, 10].map((times) => {
    const [file, text] = [join(scratch, "scaled.md"), scaledSpec(markdown, "openai", times)];
    writeFileSync(file, text);
    return compare(scratch, `The OpenAI document × ${times}`, times === 1 ? 3 : 1, [file], [text]);
  });
}

/** Cold `extgen generate` against ts-json-schema-generator, json-schema-to-typescript and Ajv standalone. */
export default async function benchmark(): Promise<void> {
  await withScratch(buildCommand);
  await withScratch(async (scratch) => {
    const entryPoints = [packagePath("scripts/bench/generate/peer.ts")];
    await build({ entryPoints, outfile: join(scratch, "peer.cjs"), format: "cjs", platform: "node" });
    const bundled = bundledSpecs(new Reporter()).map(({ folder }) =>
      readFileSync(join(folder, "spec.md"), "utf8"),
    );
    printTable(
      ["Input", "extgen, s", "Peer, s", "Peer ÷ ours", "The same in CPU time", "extgen, MB", "Peer, MB"],
      [compare(scratch, "The bundled specs", 3, [], bundled), ...(hasUpstream ? upstreamRows(scratch) : [])],
    );
    if (!hasUpstream) console.log("The other rows need the upstream documents (EXTGEN_UPSTREAM).");
    printShapes(scratch, (file) => ["generate", file, "--out", newFolder(scratch)]);
  });
}
