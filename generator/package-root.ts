import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Resolving our own name gives the same folder from the sources and from the bundled command.
const root = dirname(createRequire(import.meta.url).resolve("mcp-extgen/package.json"));

/** A path in the installed generator, which ships `spec/` and `templates/`. */
export const packagePath = (...steps: string[]): string => join(root, ...steps);
