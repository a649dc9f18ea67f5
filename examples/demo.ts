// Runs the CSV editor in `extgen-host dev`, on a copy of the samples. Arguments go to that command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { withScratch } from "../scripts/support/scratch.js";

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

await withScratch(async (folder) => {
  cpSync(here("csv-editor/samples"), folder, { recursive: true });
  console.error(`The samples are copied to ${folder}, which is deleted when the demo ends.`);

  const manifest = here("csv-editor/plugin/.codex-plugin/plugin.json");
  const options = [
    "--folder",
    folder,
    "--manifest",
    manifest,
    "--launch",
    "csv_open",
    ...process.argv.slice(2),
  ];
  const server = [process.execPath, "--import", "tsx", here("csv-editor/server/main.ts"), folder];
  const preview = spawn(
    process.execPath,
    [here("../host/bin/extgen-host.js"), "dev", ...options, "--", ...server],
    { cwd: here(".."), stdio: "inherit" },
  );
  // This process outlives the preview, to delete the copy.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => preview.killed || preview.kill());
  const [status] = await once(preview, "exit");
  process.exitCode = status ?? 1;
});
