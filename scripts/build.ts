// Builds the `extgen` command and both packages, or only the part that is named: `command` or `packages`.
import { buildCommand } from "./build/command.js";
import { buildPackages } from "./build/packages.js";
import { withScratch } from "./support/scratch.js";

const parts = ["command", "packages"];
const named = process.argv.length > 2 ? process.argv.slice(2) : parts;
if (named.some((part) => !parts.includes(part))) {
  console.error(`Usage: npm run build [-- ${parts.join(" | ")}]`);
  process.exit(2);
}

if (named.includes("command")) await withScratch(buildCommand);
if (named.includes("packages") && !(await buildPackages())) process.exitCode = 1;
