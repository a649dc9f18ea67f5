import { spawn } from "node:child_process";
import { once } from "node:events";
import { packagePath } from "../../generator/package-root.js";
import { buildPackages } from "../build/packages.js";
import { withScratch } from "../support/scratch.js";
import { race } from "./support/race.js";
import { printTable } from "./support/table.js";

const server = [
  packagePath("node_modules/@modelcontextprotocol/server-basic-vanillajs/dist/index.js"),
  "--stdio",
];
const onServer = (command: string) => [
  packagePath("host/bin/extgen-host.js"),
  command,
  "--",
  process.execPath,
  ...server,
];

/** Runs Node to its end. With `untilOutput`, it is stopped once it prints. */
async function run(args: readonly string[], untilOutput = false): Promise<void> {
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "ignore"] });
  let stopped = false;
  child.stdout.on("data", () => (stopped ||= untilOutput && child.kill()));
  const [status] = await once(child, "close");
  if (untilOutput ? !stopped : status !== 0) throw new Error(`${args.join(" ")} failed.`);
}

/** Cold `extgen-host` on a published server, beside one start of that server. */
export default async function commands(): Promise<void> {
  if (!(await withScratch(buildPackages))) throw new Error("The packages did not build.");
  const best = await race(
    {
      "The server alone, started and ended": () => run(server),
      "`check`": () => run(onServer("check")),
      "`dev`, stopped once it prints its address": () => run(onServer("dev"), true),
    },
    5,
  );
  printTable(["Command", "ms"], Object.entries(best));
}
