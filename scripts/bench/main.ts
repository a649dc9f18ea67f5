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

console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model ?? process.arch}`);
for (const area of named.length > 0 ? named : areas) {
  console.log(`\n## ${area}\n`);
  const benchmark: { default: () => Promise<void> } = await import(`./${area}.js`);
  await benchmark.default();
}
