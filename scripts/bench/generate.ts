import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packagePath } from "../../generator/package-root.js";
import { hasUpstream, readUpstream, upstreamPath } from "../../test/support/upstream.js";
import { buildCommand } from "../build/command.js";
import { withScratch } from "../support/scratch.js";
import { declarationsOf, scaledSpec } from "./generate/inputs.js";
import { type Cost, extgen, measure } from "./generate/measure.js";
import { printShapes } from "./generate/shapes.js";
import { printTable } from "./support/table.js";

const newFolder = (scratch: string) => mkdtempSync(join(scratch, "out-"));

function compare(scratch: string, title: string, rounds: number, ourArgs: string[], markdown: string) {
  const declarations = join(scratch, "declarations.ts");
  writeFileSync(declarations, declarationsOf(markdown));
  const runs = Array.from({ length: rounds }, () => ({
    ours: measure(scratch, [extgen, "generate", ...ourArgs, "--out", newFolder(scratch)]),
    peer: measure(scratch, [join(scratch, "peer.cjs"), declarations, newFolder(scratch)]),
  }));
  const best = (key: keyof Cost) => ({
    ours: Math.min(...runs.map(({ ours }) => ours[key])),
    peer: Math.min(...runs.map(({ peer }) => peer[key])),
  });
  const [time, cpu, memory] = [best("seconds"), best("cpuSeconds"), best("megabytes")];
  return [title, time.ours, time.peer, time.ours / time.peer, cpu.ours / cpu.peer, memory.ours, memory.peer];
}

/** Cold `extgen generate` against ts-json-schema-generator, json-schema-to-typescript and Ajv standalone. */
export default async function benchmark(): Promise<void> {
  await withScratch(buildCommand);
  await withScratch(async (scratch) =>
    printShapes(scratch, (file) => ["generate", file, "--out", newFolder(scratch)]),
  );
  if (!hasUpstream) return console.log("The rest needs the upstream documents (EXTGEN_UPSTREAM).");
  await withScratch(async (scratch) => {
    const entryPoints = [packagePath("scripts/bench/generate/peer.ts")];
    await build({ entryPoints, outfile: join(scratch, "peer.cjs"), format: "cjs", platform: "node" });
    cpSync(packagePath("spec"), join(scratch, "spec"), { recursive: true });

    const markdown = readUpstream("openai/current.md");
    const files = { openai: "openai/current.md", openwork: "openwork/build-an-mcp-app.md" };
    const documents = Object.entries(files).flatMap(([name, file]) => [
      "--spec",
      `${name}=${upstreamPath(file)}`,
    ]);
    const scaled = (times: number, rounds: number) => {
      const [file, text] = [join(scratch, "scaled.md"), scaledSpec(markdown, "openai", times)];
      writeFileSync(file, text);
      return compare(scratch, `The OpenAI document alone × ${times}`, rounds, [file], text);
    };
    printTable(
      ["Input", "extgen, s", "Peer, s", "Time ratio", "CPU ratio", "extgen, MB", "Peer, MB"],
      [
        compare(scratch, "Both bundled specs, from markdown", 7, documents, markdown),
        compare(scratch, "Both bundled specs, from extracts", 7, ["--project", scratch], markdown),
        scaled(1, 7),
        scaled(10, 3),
        scaled(100, 1),
      ],
    );
  });
}
