import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus } from "node:os";

const areas = readdirSync(new URL(".", import.meta.url))
  .filter((file) => file.endsWith(".ts") && file !== "main.ts")
  .map((file) => file.slice(0, -".ts".length))
  .sort();
const named = process.argv.slice(2);
const unknown = named.filter((area) => !areas.includes(area));
if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(" or ")}. Choose from: ${areas.join(", ")}.`);
  process.exit(2);
}

const [area] = named;
if (area !== undefined && named.length === 1) {
  console.log(
    `\n## ${area}\n\nNode ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model ?? process.arch}\n`,
  );
  const benchmark: { default: () => Promise<void> } = await import(`./${area}.js`);
  await benchmark.default();
} else {
  // A process each, or one would skew the next: an `App` turns zod's code generation off for everyone.
  for (const each of named.length > 0 ? named : areas) {
    execFileSync(process.execPath, [...process.execArgv, import.meta.filename, each], { stdio: "inherit" });
  }
}
