import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { packagePath } from "../../generator/package-root.js";
import { hasUpstream, readUpstream, upstreamPath } from "../../test/support/upstream.js";
import { buildCommand } from "../build/command.js";
import { withScratch } from "../support/scratch.js";
import { declarationsOf, scaledSpec } from "./generate/inputs.js";
import { printTable } from "./support/table.js";

interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

const probe = `process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** One whole process, which writes into a new folder: its last argument. */
function measure(scratch: string, args: readonly string[]): Cost {
  const out = mkdtempSync(join(scratch, "out-"));
  const start = performance.now();
  const { status, output } = spawnSync(
    process.execPath,
    ["--require", join(scratch, "probe.cjs"), ...args, out],
    {
      stdio: ["ignore", "ignore", "pipe", "pipe"],
      env: { ...process.env, NODE_PATH: packagePath("node_modules") },
      encoding: "utf8",
    },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${output[2]?.slice(-2000)}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(output[3] ?? "");
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}

function compare(scratch: string, title: string, rounds: number, ourArgs: string[], markdown: string) {
  const declarations = join(scratch, "declarations.ts");
  writeFileSync(declarations, declarationsOf(markdown));
  const runs = Array.from({ length: rounds }, () => ({
    ours: measure(scratch, [packagePath("bin/extgen.js"), "generate", ...ourArgs, "--out"]),
    peer: measure(scratch, [join(scratch, "peer.cjs"), declarations]),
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
  if (!hasUpstream) return console.log("Skipped: it needs the upstream documents (EXTGEN_UPSTREAM).");
  await withScratch(buildCommand);
  await withScratch(async (scratch) => {
    writeFileSync(join(scratch, "probe.cjs"), probe);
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
