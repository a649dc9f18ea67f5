import type { Position } from "../diagnostics/diagnostic.js";
import {
  type Carrier,
  carrierPattern,
  type Operation,
  parties,
  type Party,
  type Slot,
} from "../model/facts.js";
import { firstProblem } from "../schema/accepts.js";
import { formats, isJsonObject, type Json, type Schema } from "../schema/schema.js";

interface Common {
  at: Position;
  /** Citations, each `id@fingerprint`. */
  restsOn?: string | string[];
}

interface Named {
  name?: string;
  doc?: string;
}

/** What the `json` blocks of a supplement may say, by the key that tells each kind. */
export interface Directives {
  slot: Common &
    Named &
    Pick<Slot, "producer" | "consumer" | "blockTypes" | "deprecated"> & {
      slot: string;
      on: Carrier;
      from?: Carrier;
      path?: string[];
      type?: string;
      reason?: string;
    };
  operation: Common &
    Named &
    Pick<Operation, "sender" | "receiver" | "versions" | "errors" | "setting" | "deprecated"> & {
      operation: string;
      kind?: "request" | "notification";
      capability?: string | null;
      reason?: string;
      params?: string;
      result?: string;
    };
  extension: Common & Named & { extension: string; sections?: string[]; capability?: string };
  shape: Common & { shape: string; name: string };
  refine: Common & { refine: string; with: Schema };
  exclusive: Common & { exclusive: string; keys: string[] };
  carrier: Common & { carrier: Carrier; type: string };
  example: Common & { example: string; value: Json };
  constant: Common & { constant: string; value: Json; doc: string };
  section: Common & { section: string };
  error: Common & { error: string; code: number; data?: string };
  identifier: Common & { identifier: string };
  ignore: Common & { ignore: string; reason?: string };
  standalone: Common & { standalone: string };
  erratum: Common & { erratum: string; was?: string; now?: string; reason: string };
  sent: Common & { sent: string; from: Party; to: Party[] };
}

export type DirectiveKind = keyof Directives;

const text: Schema = { type: "string", minLength: 1 };
const texts: Schema = { type: "array", items: text };
const count: Schema = { type: "integer", minimum: 0 };
const number: Schema = { type: "number" };
const party: Schema = { type: "string", enum: [...parties, "client"] };
const carrier: Schema = {
  type: "string",
  pattern: carrierPattern,
  "x-expected": "a carrier, such as tool or params:tools/call",
};

const closed = (properties: Record<string, Schema>, required: string[] = []): Schema => ({
  type: "object",
  properties,
  required,
  additionalProperties: { type: "null", "x-expected": "no such key" },
});

const within = closed({ each: texts, among: texts, expected: text }, ["each", "among", "expected"]);

const constraints = closed({
  "x-within": { type: "array", items: within },
  "x-expected": text,
  minProperties: count,
  minItems: count,
  maxItems: count,
  minLength: count,
  maxLength: count,
  pattern: { type: "string", format: "regex" },
  format: { type: "string", enum: [...formats] },
  minimum: number,
  maximum: number,
  exclusiveMinimum: number,
  exclusiveMaximum: number,
  multipleOf: { type: "number", exclusiveMinimum: 0 },
  required: texts,
  type: { type: "string", const: "integer" },
  default: {},
});

const named = { name: text, doc: text };

const fields: Record<DirectiveKind, [properties: Record<string, Schema>, required?: string[]]> = {
  slot: [
    {
      ...named,
      on: carrier,
      from: carrier,
      reason: text,
      path: { ...texts, minItems: 1 },
      type: text,
      producer: party,
      consumer: party,
      blockTypes: texts,
      deprecated: { type: "boolean" },
    },
    ["on"],
  ],
  operation: [
    {
      ...named,
      kind: { type: "string", enum: ["request", "notification"] },
      capability: { anyOf: [text, { type: "null" }] },
      setting: text,
      errors: { type: "array", items: { type: "integer" } },
      deprecated: { type: "boolean" },
      reason: text,
      params: text,
      result: text,
      sender: party,
      receiver: party,
      versions: closed({ from: text, to: text }),
    },
  ],
  extension: [{ ...named, sections: texts, capability: text }],
  shape: [{ name: text }, ["name"]],
  refine: [{ with: constraints }, ["with"]],
  exclusive: [{ keys: { ...texts, minItems: 2 } }, ["keys"]],
  carrier: [{ carrier, type: text }, ["type"]],
  example: [{ value: {} }, ["value"]],
  constant: [{ value: {}, doc: text }, ["value", "doc"]],
  section: [{}],
  error: [{ code: { type: "integer" }, data: text }, ["code"]],
  identifier: [{}],
  ignore: [{ reason: text }],
  standalone: [{}],
  erratum: [{ was: text, now: text, reason: text }, ["reason"]],
  sent: [{ from: party, to: { type: "array", items: party, minItems: 1 } }, ["from", "to"]],
};

export const directiveKinds = Object.keys(fields) as DirectiveKind[];

const partyFields = new Set(["sender", "receiver", "producer", "consumer", "from", "to"]);

/** Specs say "client" for the party that the model calls the host. */
export function withModelParties(directive: object): object {
  const named = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(named) : value === "client" ? "host" : value;
  return Object.fromEntries(
    Object.entries(directive).map(([key, value]) => [key, partyFields.has(key) ? named(value) : value]),
  );
}

/** The kind of a well-formed directive, or what is wrong with it. */
export function classifyDirective(value: Json): { kind: DirectiveKind } | { problem: string } {
  const kind = directiveKinds.find((key) => isJsonObject(value) && Object.hasOwn(value, key));
  if (!kind) return { problem: `a directive is an object with one of the keys ${directiveKinds.join(", ")}` };
  const [properties, required] = fields[kind];
  const schema = closed({ [kind]: text, restsOn: { anyOf: [text, texts] }, ...properties }, required);
  const found = firstProblem(schema, value, new Map());
  return found ? { problem: `expected ${found.expected} at ${found.path.join(".")}` } : { kind };
}
