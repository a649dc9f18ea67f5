import type { Reporter } from "../diagnostics/reporter.js";
import { entryPoints } from "../emit/packages/entry-points.js";

/** Folders and subpaths that the packages have for themselves. */
const reserved = new Set([
  ...entryPoints.map(({ subpath }) => subpath),
  "index",
  "schemas",
  "models",
  "upstream",
]);

function problemWith(name: string, taken: ReadonlySet<string>): string | undefined {
  if (!/^[a-z][a-z0-9]*(?:-[a-z0-9]+)*$/.test(name.slice(0, 65)) || name.length > 64) {
    return "a name starts with a letter, and has up to 64 lower-case letters, digits and single hyphens";
  }
  if (reserved.has(name)) return "the generated packages use that name themselves";
  return taken.has(name) ? "another spec has that name" : undefined;
}

/** A spec's name becomes a folder, a subpath of the SDK and part of identifiers. */
export function checkSpecName(
  name: string,
  reporter: Reporter,
  taken: ReadonlySet<string> = new Set(),
): boolean {
  const reason = problemWith(name, taken);
  if (reason) reporter.report("spec-name-invalid", undefined, { name, reason });
  return !reason;
}
