import { existsSync } from "node:fs";
import type { ZodMiniType } from "zod/mini";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { readSource } from "../markdown/read-source.js";
import { isJsonObject, type JsonObject } from "../schema/schema.js";

/** One of the JSON files that extgen keeps, each of which carries `formatVersion`. */
export interface FileKind<T> {
  name: string;
  shape: ZodMiniType<T>;
  /** The version that `shape` has, when that is later than 1. */
  version?: number;
  /** From version 1 to `version`. It is given any JSON object, and `shape` judges the result. */
  migrate?: (released: JsonObject) => unknown;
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
  const { version: supported = 1, migrate } = kind;
  if (typeof version === "number" && version > supported) {
    reporter.report("stored-file-newer", undefined, { file, version, supported });
    return undefined;
  }
  if (nestsTooDeeply(value)) return refuse(`it nests deeper than ${maxDepth} levels`);
  if (migrate && version === 1 && isJsonObject(value)) value = migrate(value);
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
  const source = readSource(file, reporter);
  return source && parseVersioned(kind, source, reporter);
}

export const jsonText = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
