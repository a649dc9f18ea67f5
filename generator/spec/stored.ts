import * as z from "zod/mini";
import type { Source } from "../diagnostics/diagnostic.js";
import type { Reporter } from "../diagnostics/reporter.js";
import type { Extract } from "../model/facts.js";
import type { Model } from "../model/model.js";
import { withoutProse } from "../model/stored.js";
import { extractShape, modelShape } from "./stored-shapes.js";
import { type FileKind, jsonText, parseVersioned } from "./versioned-json.js";

export const extractKind: FileKind<Extract> = { name: "extract", shape: extractShape };

const either = {
  name: "extract or model",
  shape: z.object({ format: z.enum(["extgen-extract", "extgen-model"]) }),
};

/** A committed extract or model, validated. Tell them apart by `format`. */
export function readStored(source: Source, reporter: Reporter): Extract | Model | undefined {
  const format = parseVersioned(either, source, reporter)?.format;
  if (format === "extgen-model")
    return parseVersioned({ name: "model", shape: modelShape }, source, reporter);
  return format && parseVersioned(extractKind, source, reporter);
}

/** The text of `extract.json`. */
export const extractText = (extract: Extract): string => jsonText(withoutProse(extract));
