import type { Position } from "../diagnostics/diagnostic.js";
import type { Json, Schema } from "../schema/schema.js";

/** `plugin` is the author of a manifest, who ships the server. */
export const parties = ["app", "host", "server", "plugin"] as const;
export type Party = (typeof parties)[number];

/** `core` is the official MCP schema. */
export const origins = ["declared", "comment", "prose", "example", "supplement", "core"] as const;
export type Origin = (typeof origins)[number];

/** The parts of a slot or an operation that can each have an origin of their own. */
export const aspects = [
  "place",
  "direction",
  "result",
  "capability",
  "versions",
  "errors",
  "constraints",
] as const;
export type Aspect = (typeof aspects)[number];

export interface Fact {
  /** The id of the section that states it, or "" outside any. */
  section: string;
  origin: Origin;
  /** For the parts of a slot or an operation that come from somewhere else than `origin`. See `originOf`. */
  origins?: Partial<Record<Aspect, Origin>>;
  /** For diagnostics. Never stored or emitted. */
  at?: Position;
}

/** A heading with a topic of its own. "Schema", "Examples" and their like belong to their parent. */
export interface Section {
  /** The heading's slug, after its parent's when another section has the same. `spec:update` carries it over. */
  id: string;
  title: string;
  /** The fragment that links to it upstream. */
  anchor: string;
  parent?: string;
}

/** A comment in a type, by the names of the fields that lead to it. */
export interface Comment {
  path: string[];
  /** Changes with its words. Absent in what release 0.1 stored, which has `terms`. */
  fingerprint?: string;
  /** Neither is ever stored. */
  text?: string;
  terms?: string;
}

export interface NamedType extends Fact {
  name: string;
  /** In an extract, a reference to the MCP schema is named `MCP.X`. A model has it as a type of origin `core`. */
  schema: Schema;
  comments?: Comment[];
  /** For a type that no slot or operation reaches: who the prose says sends it to whom. */
  directions?: (readonly [from: Party, to: Party])[];
}

/**
 * What carries a slot. `params:METHOD` and `result:METHOD` are the two halves of a request.
 * `resource-contents` is an item of a `resources/read` result, and `resource` a listed resource.
 * `form-field` is the schema of one field of a form, and `form-option` one titled `const` in it.
 * `any-request` and `any-notification` are the params of every such message, and `any-result` is every result.
 * `any-message` is all three.
 * `type:NAME` is a type of MCP that no other carrier stands for, such as `type:Prompt`.
 * `unknown` is a key that the document names without showing where it goes.
 */
export type Carrier =
  | "tool"
  | "resource"
  | "resource-contents"
  | "content-block"
  | "host-capabilities"
  | "host-context"
  | "app-capabilities"
  | "server-capabilities"
  | "client-capabilities"
  | "form-field"
  | "form-option"
  | "manifest"
  | "any-message"
  | "any-request"
  | "any-result"
  | "any-notification"
  | "unknown"
  | `type:${string}`
  | `params:${string}`
  | `result:${string}`;

export const carrierPattern =
  "^(?:tool|resource|resource-contents|content-block|(?:host|app|server|client)-capabilities|host-context|form-field|form-option|manifest|any-(?:message|request|result|notification)|(?:params|result|type):.+)$";

export const isCarrier = (text: string): boolean =>
  text === "unknown" || new RegExp(carrierPattern).test(text);

/** A key at a place: in `_meta`, among capabilities, or a field that the spec adds to a type of MCP. */
export interface Slot extends Fact {
  /** Carrier plus path, as in `tool _meta["acme/ui"]`. */
  id: string;
  /** The last step of `path`. */
  key: string;
  carrier: Carrier;
  /**
   * From the carrier, as in `["_meta", "acme/ui"]`, `["sampling", "tools"]` or `["ttlMs"]`. A capability
   * that the spec shows under both `extensions` and `experimental` is under `extensions`.
   */
  path: string[];
  schema: Schema;
  /** Both are absent when the document doesn't tell. */
  producer?: Party;
  consumer?: Party;
  /** For `content-block`: the block types that may carry it, when not all. */
  blockTypes?: string[];
  deprecated?: boolean;
}

export interface Operation extends Fact {
  /** The method, or for a tool role the capability's key and field, as in `acme/search.searchTool`. */
  id: string;
  kind: "request" | "notification" | "tool";
  /** `tools/call` for a tool role. */
  method: string;
  /** A method of MCP or MCP Apps that the spec extends. */
  core?: boolean;
  /** A core method that the document defines, being the spec of MCP Apps itself. */
  defined?: boolean;
  /** For a tool role: the field of the capability that holds the tool's name. */
  toolField?: string;
  /** Both are absent when the document doesn't tell, and then either side may use it. */
  sender?: Party;
  receiver?: Party;
  /** For a tool role, its arguments and its structured content. */
  params: Schema;
  result?: Schema;
  /** The id of the slot that gates it. */
  capability?: string;
  /** A field of that capability that must be set too, such as `directoryRead`. */
  setting?: string;
  /** Inclusive bounds on the MCP protocol version. */
  versions?: { from?: string; to?: string };
  /** The codes of the spec's errors that it is known to answer with. */
  errors?: number[];
  deprecated?: boolean;
}

/** A JSON-RPC error that the spec defines or uses. A spec has one for each code. */
export interface ErrorCode extends Fact {
  code: number;
  /** In PascalCase without the suffix "Error", and unique among the spec's errors: `TaskNotFound`. */
  name: string;
  /** Whether JSON-RPC or MCP itself defines the code, as with -32602. */
  core?: boolean;
  /** The shape of its `data`, when the document gives one. In a model, a reference to a named type. */
  data?: Schema;
}

/** A value of `resultType` that the spec adds, with which a server may answer a request of MCP itself. */
export interface ResultType extends Fact {
  resultType: string;
  /** The requests that it may answer, such as `tools/call`. */
  methods: string[];
  /** In a model, a reference to a named type. */
  schema: Schema;
}

export const supports = ["supported", "partial", "planned", "unsupported"] as const;
export type Support = (typeof supports)[number];

/** A table whose cells all say whether something is supported. */
export interface SupportTable extends Fact {
  id: string;
  /** Whether its columns are platforms and its rows extensions. */
  platforms: boolean;
  columns: { id: string; title: string }[];
  /** A row's id is the section that it links to, or else the slug of its title. Cells are keyed by column id. */
  rows: { id: string; title: string; section?: string; cells: Record<string, Support> }[];
}

/** Strongest first. */
export const levels = ["must", "must-not", "should", "should-not", "may"] as const;
export type Level = (typeof levels)[number];

/** One sentence of behaviour, or one row of a table that is prose. */
export interface Statement extends Fact {
  /** Made from the section and the subject, then carried from version to version by `spec:update`. */
  id: string;
  /** Changes with the words, and not with formatting, link targets or the place in the document. */
  fingerprint: string;
  actor?: Party;
  /** The strongest keyword in it. */
  level?: Level;
  /** Its inline code, then that of the list items it is nested under. */
  spans: string[];
  /** The numbers outside code, each with its unit if it has one: `768 KiB`, `1500 milliseconds`, `16`. */
  numbers: string[];
  /** Column ids of the platform table that it is limited to. */
  platforms?: string[];
  deprecation?: boolean;
  /** Whether it says what holds when something is left out. */
  setsDefault?: boolean;
  /** Only from a file of release 0.1, which stored hashes of its words. */
  terms?: string;
  /** The sentence, with its code in backticks. Never stored or emitted. */
  text?: string;
}

/** One value in an example, and what it shows. */
export interface Binding {
  /** A slot's id, an operation's id, a type's name, or for `core` the carrier or method that it shows. */
  target: string;
  as: "slot" | "params" | "result" | "type" | "core";
  /** Where the value is in the example. */
  path: (string | number)[];
}

export interface Example extends Fact {
  bindings: Binding[];
  /** Stored only for the examples of a supplement. */
  value?: Json;
}

/** A type or field that is declared but could not be read, so that nothing checks or compares it. */
export interface Unread extends Fact {
  /** "" for a statement or a whole block. */
  type: string;
  /** The names of the fields that lead to it. Empty for the whole type. */
  path: string[];
  /** The code of the warning about it. */
  reason: string;
  /** Changes with its text, and not with its layout. */
  fingerprint: string;
}

/** A name that may be part of the spec, on evidence too weak to generate from. */
export interface Doubt extends Fact {
  kind: "method" | "key" | "type";
  name: string;
  /** For a key: where it is shown. */
  carrier?: Carrier;
  /** For a key that is not under `_meta`. */
  path?: string[];
  /** Completes "… is left out, since". */
  reason: string;
}

/** All that one document says. */
export interface Facts {
  title: string;
  /** What peers call the extension in their capabilities, such as `io.modelcontextprotocol/tasks`. */
  identifier?: string;
  sections: Section[];
  types: NamedType[];
  operations: Operation[];
  slots: Slot[];
  /** Absent when there are none. */
  errors?: ErrorCode[];
  /** Absent when there are none. */
  resultTypes?: ResultType[];
  tables: SupportTable[];
  statements: Statement[];
  examples: Example[];
  unread?: Unread[];
  /** For warnings. A model has none. */
  doubts?: Doubt[];
}

/** Of models, pins and statement indexes. */
export const formatVersion = 2;

export interface Extract extends Facts {
  format: "extgen-extract";
  formatVersion: typeof formatVersion;
}

/** Where one part of a fact comes from. */
export const originOf = (fact: Fact, aspect: Aspect): Origin => fact.origins?.[aspect] ?? fact.origin;

export const bindsSomeone = (statement: Statement): boolean =>
  statement.level !== undefined && statement.level !== "may";

export function slotId(carrier: Carrier, path: readonly string[]): string {
  const steps = path.map((step, index) =>
    index === 0 && /^\w+$/.test(step) ? step : `[${JSON.stringify(step)}]`,
  );
  return `${carrier} ${steps.join("")}`;
}
