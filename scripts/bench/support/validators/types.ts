import { readFileSync } from "node:fs";
import type { Model } from "../../../../generator/model/model.js";
import { wireSchemas } from "../../../../generator/emit/wire-schemas.js";
import { packagePath } from "../../../../generator/package-root.js";

/** The types whose bundle is measured. */
export const typeNames = [
  "ResourceWriteParams",
  "ResourceWriteResult",
  "SettingsReadResult",
  "MessageParams",
  "ResourceInput",
] as const;
export const timedTypes = [
  ...typeNames,
  "MentionSearchResult",
  "ModelContextParams",
  "FormParams",
  "FormResult",
] as const;
export type TypeName = (typeof timedTypes)[number];

const model: Model = JSON.parse(readFileSync(packagePath("generated/sdk/models/openai.json"), "utf8"));

/** What we and every peer are built from. */
export const definitions = wireSchemas(model);
