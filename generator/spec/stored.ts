import * as z from "zod/mini";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { releasedTerms } from "../extract/prose/released-terms.js";
import { type Extract, formatVersion } from "../model/facts.js";
import type { Model } from "../model/model.js";
import { isJsonObject, type Json, type JsonObject } from "../schema/schema.js";
import { extractShape, modelShape } from "./stored-shapes.js";
import { type FileKind, parseVersioned } from "./versioned-json.js";

const defaultTerms = releasedTerms({ text: "default omitted fallback" })?.split(" ") ?? [];

function migrateStatement(statement: Json): Json {
  if (!isJsonObject(statement)) return statement;
  const { order: _, ...rest } = statement;
  const { terms } = rest;
  return typeof terms === "string" && defaultTerms.some((term) => terms.includes(term))
    ? { ...rest, setsDefault: true }
    : rest;
}

const migrate = (released: JsonObject) => ({
  ...released,
  formatVersion,
  statements: Array.isArray(released.statements)
    ? released.statements.map(migrateStatement)
    : released.statements,
});

/** The `extract.json` of release 0.1. */
export const extractKind: FileKind<Extract> = {
  name: "extract",
  shape: extractShape,
  version: formatVersion,
  migrate,
};

const modelKind: FileKind<Model> = { name: "model", shape: modelShape, version: formatVersion, migrate };

const either = {
  name: "extract or model",
  shape: z.object({ format: z.enum(["extgen-extract", "extgen-model"]) }),
  version: formatVersion,
};

/** A stored extract or model, validated. Tell them apart by `format`. */
export function readStored(source: Source, reporter: Reporter): Extract | Model | undefined {
  const format = parseVersioned(either, source, reporter)?.format;
  if (format === "extgen-model") return parseVersioned(modelKind, source, reporter);
  return format && parseVersioned(extractKind, source, reporter);
}
