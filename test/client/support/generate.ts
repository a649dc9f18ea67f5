import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterAll } from "vitest";
import { Reporter } from "../../../generator/diagnostics/reporter.js";
import { emitOutput } from "../../../generator/output/emit-output.js";
import { writeOutput } from "../../../generator/output/write.js";
import { loadOwnSpec } from "../../../generator/spec/load.js";

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true });
});

/** Generates a package inside the project, where it finds the official packages. */
export async function generate(...files) {
  mkdirSync(".cache", { recursive: true });
  const out = resolve(mkdtempSync(".cache/client-test-"));
  folders.push(out);
  const reporter = new Reporter();
  const specs = files.map((file) => loadOwnSpec(file, reporter));
  if (reporter.failed) throw new Error(JSON.stringify(reporter.diagnostics.map(({ message }) => message)));
  await writeOutput(out, await emitOutput(specs), reporter);
  const folder = join(out, "sdk");
  const run = (command, ...args) => {
    const { status, stdout, stderr } = spawnSync(resolve("node_modules/.bin", command), args, {
      cwd: folder,
      encoding: "utf8",
      env: { ...process.env, NO_COLOR: "1" },
    });
    return { status, output: stdout + stderr };
  };
  return {
    folder,
    run,
    load: (subpath) => import(join(folder, "src", subpath, "index.ts")),
    /** What the compiler says of the package, with this module added to it. */
    compile(code) {
      writeFileSync(join(folder, "src/use.ts"), code);
      return run("tsc", "-p", ".", "--noEmit").output;
    },
  };
}
