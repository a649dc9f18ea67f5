import { type Json, refName, type Schema } from "../schema/schema.js";
import type { Facts, formatVersion, Level, NamedType, Operation, Party, Slot, Support } from "./facts.js";

interface Linked {
  /** The name of its extension, or "" for what belongs to none, such as the types of MCP itself. */
  extension: string;
}

/** Its name is an identifier and no reserved word, but may be that of a built-in such as `Record` or `Error`. */
export interface ModelType extends NamedType, Linked {
  /** Its name in the MCP schema, for origin `core`. `name` differs when the spec has a type of that name. */
  coreName?: string;
  /** The constraints that supplements added: each as a target and its keywords. */
  refinements?: { target: string; keywords: string[] }[];
  /** Where supplements corrected its declaration, and why. */
  errata?: { target: string; reason: string }[];
}

/** Its schema is always a reference to a named type. */
export interface ModelSlot extends Slot, Linked {
  /** A camelCase identifier, no reserved word, and unique among the slots. */
  name: string;
  doc?: string;
}

/** Its params and result are always references to named types. */
export interface ModelOperation extends Operation, Linked {
  /** A camelCase identifier that is unique among the operations. It may be a reserved word, such as `delete`. */
  name: string;
  doc?: string;
}

/** A row of the platform table, or a top-level section that holds facts. */
export interface Extension {
  /** A camelCase identifier, no reserved word, and unique among the extensions. */
  name: string;
  title: string;
  section: string;
  doc?: string;
  /** By platform id. Absent when the platform table has no row for it. */
  support?: Record<string, Support>;
  /** The id of the slot whose presence signals it. Absent when nothing does. */
  capability?: string;
}

/** A footnoted limit: part of an extension that some platforms lack. */
export interface Gap extends Linked {
  name: string;
  platforms: string[];
  doc: string;
}

export const enforcers = ["schema", "app", "server", "host", "checker"] as const;
/** `app` and `server` are the SDK's helpers. */
export type Enforcer = (typeof enforcers)[number];

export interface Rule extends Linked {
  /** Kebab-case. Errors, violations and findings quote it. */
  name: string;
  level: Level;
  actor?: Party;
  /** In our own words. Absent when no supplement accounts for the rule. */
  summary?: string;
  /** The statements that it rests on. None when it comes from elsewhere, such as a host's source. */
  statements: string[];
  section: string;
  enforcedBy: Enforcer[];
  /** How it is enforced, or why nothing can. */
  note?: string;
}

/** A value that a supplement states. */
export interface Constant {
  name: string;
  value: Json;
  doc: string;
  statements: string[];
}

/** One spec with its supplements, every reference checked. Emitters and the diff read nothing else. */
export interface Model extends Facts {
  format: "extgen-model";
  formatVersion: typeof formatVersion;
  /** The subpath of the SDK: lower-case letters, digits and hyphens. */
  name: string;
  /** Where people read the document. A section's anchor is appended. */
  link?: string;
  types: ModelType[];
  slots: ModelSlot[];
  operations: ModelOperation[];
  extensions: Extension[];
  gaps: Gap[];
  rules: Rule[];
  /** Numbers, in bytes or milliseconds where they have a unit. */
  limits: Constant[];
  constants: Constant[];
  /** The shapes as the document gives them, so that a model can be compared with another version's extract. */
  upstream: Pick<Facts, "types" | "slots" | "operations">;
}

/** The type that a slot's schema, or an operation's params or result, refers to. */
export const typeName = (schema: Schema): string => refName(schema.$ref ?? "");
