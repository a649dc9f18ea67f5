import { existsSync, readFileSync } from "node:fs";
import type { ZodMiniType } from "zod/mini";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { formatVersion } from "../model/facts.js";
import { isJsonObject } from "../schema/schema.js";

/** One of the JSON files that extgen keeps, each of which carries `formatVersion`. */
export interface FileKind<T> {
  name: string;
  shape: ZodMiniType<T>;
}

const maxDepth = 400;

function nestsTooDeeply(value: unknown): boolean {
  let level = [value];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > maxDepth) return true;
    level = level.flatMap((item) => (typeof item === "object" && item !== null ? Object.values(item) : []));
  }
  return false;
}

export function parseVersioned<T>(kind: FileKind<T>, source: Source, reporter: Reporter): T | undefined {
  const { file, text } = source;
  const refuse = (reason: string) => {
    reporter.report("stored-file-broken", undefined, { file, kind: kind.name, reason });
    return undefined;
  };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    return refuse(error instanceof Error ? error.message : "it is not JSON");
  }
  const version = isJsonObject(value) ? value.formatVersion : undefined;
  if (typeof version === "number" && version > formatVersion) {
    reporter.report("stored-file-newer", undefined, { file, version, supported: formatVersion });
    return undefined;
  }
  if (nestsTooDeeply(value)) return refuse(`it nests deeper than ${maxDepth} levels`);
  const issue = kind.shape.safeParse(value, { jitless: true }).error?.issues[0];
  if (issue) {
    const place = issue.path.join(".") || "the top level";
    if (issue.code === "unrecognized_keys") return refuse(`${place} has the unknown key ${issue.keys[0]}`);
    return refuse(
      issue.code === "invalid_type" ? `expected ${issue.expected} at ${place}` : `${place} is wrong`,
    );
  }
  // zod's own result is a copy that reorders keys and loses `__proto__`.
  return value as T;
}

/** A missing file gives `undefined` with no diagnostic. */
export function readVersioned<T>(kind: FileKind<T>, file: string, reporter: Reporter): T | undefined {
  if (!existsSync(file)) return undefined;
  return parseVersioned(kind, { file, text: readFileSync(file, "utf8") }, reporter);
}

export const jsonText = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
