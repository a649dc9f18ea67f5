import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../../generator/package-root.js";

export interface Cost {
  seconds: number;
  cpuSeconds: number;
  megabytes: number;
}

export const extgen = packagePath("bin/extgen.js");

const probe = `process.on("exit", () => require("node:fs").writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** One whole Node process, which must succeed. */
export function measure(scratch: string, args: readonly string[]): Cost {
  writeFileSync(join(scratch, "probe.cjs"), probe);
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, ["--require", join(scratch, "probe.cjs"), ...args], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    env: { ...process.env, NODE_PATH: packagePath("node_modules") },
    encoding: "utf8",
  });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${output[2]?.slice(-2000)}`);
  const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(output[3] ?? "");
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 };
}
