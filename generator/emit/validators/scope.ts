import type { Model } from "../../model/model.js";
import type { Definitions } from "../../schema/schema.js";
import { extensionFile } from "../code-text.js";
import { wireSchemas } from "../wire-schemas.js";
import { Identifiers, validatorNames } from "./names.js";

const runtimeModules = {
  "closest-arm": ["explainClosest"],
  explain: ["Place", "asArm", "into", "issuesOf", "report"],
  fields: ["hasOwn", "ownField"],
  formats: ["isAbsolutePath", "isBase64", "isNonBlank", "isRegex", "isUri"],
  issue: ["Check", "noIssues"],
  measures: ["codePointLength", "isMultipleOf", "keyCount"],
  nesting: ["explainNested", "fitsNested"],
  "slot-access": ["isRecord"],
  "standard-schema": ["TypeSchema", "standardSchema"],
  within: ["keepsWithin"],
} as const;
export type RuntimeName = (typeof runtimeModules)[keyof typeof runtimeModules][number];

const moduleOf = new Map(
  Object.entries(runtimeModules).flatMap(([module, names]) => names.map((name) => [name, module] as const)),
);

/** The names of the two passes over one schema. */
export interface Passes {
  is: string;
  explain: string;
}

export interface TypeEntry extends Passes {
  name: string;
  file: string;
  check: string;
  schema: string;
  /** The function that gives its JSON Schema. */
  definition: string;
}

/** The names that all validator files of one model share. */
export class Program {
  readonly definitions: Definitions;
  readonly identifiers: Identifiers;
  readonly types = new Map<string, TypeEntry>();
  readonly runtimeNames: ReadonlyMap<string, string>;

  constructor(model: Model) {
    this.definitions = wireSchemas(model);
    const exported = model.types.flatMap(({ name }) => Object.values(validatorNames(model, name)));
    this.identifiers = new Identifiers(exported);
    this.runtimeNames = new Map([...moduleOf.keys()].map((name) => [name, this.identifiers.claim(name)]));
    for (const { name, extension } of model.types) {
      this.types.set(name, {
        ...validatorNames(model, name),
        name,
        file: extensionFile(extension),
        explain: this.identifiers.claim(`explain${name}`),
        definition: this.identifiers.claim(`define${name}`),
      });
    }
  }
}

/** One file in the making: what it imports, and the constants and helpers that it has so far. */
export class Scope {
  /** Declarations that the type being written needs. */
  readonly helpers: string[] = [];
  readonly sharedPasses = new Map<string, Passes>();
  private readonly constants = new Map<string, string>();
  private readonly imported = new Map<string, Set<string>>();

  constructor(
    readonly program: Program,
    private readonly file: string,
  ) {}

  import(from: string, specifier: string): void {
    this.imported.set(from, (this.imported.get(from) ?? new Set<string>()).add(specifier));
  }

  runtime(name: RuntimeName): string {
    const local = this.program.runtimeNames.get(name) ?? name;
    const specifier = `${/^[A-Z]/.test(name) ? "type " : ""}${name}${local === name ? "" : ` as ${local}`}`;
    this.import(`../../runtime/${moduleOf.get(name)}.js`, specifier);
    return local;
  }

  /** One pass of a named type. */
  pass(type: string, pass: keyof Passes): string {
    const entry = this.program.types.get(type);
    if (!entry) throw new Error(`The model has no type ${type}.`);
    if (entry.file !== this.file) this.import(`./${entry.file}.js`, entry[pass]);
    return entry[pass];
  }

  constant(wanted: string, expression: string): string {
    const known = this.constants.get(expression);
    if (known) return known;
    const name = this.program.identifiers.claim(wanted);
    this.constants.set(expression, name);
    this.helpers.push(`const ${name} = ${expression};`);
    return name;
  }

  imports(): { from: string; names: string }[] {
    return [...this.imported.keys()].sort().map((from) => {
      const names = [...(this.imported.get(from) ?? [])].sort();
      const line = names.join(", ");
      return { from, names: line.length > 80 ? `{\n  ${names.join(",\n  ")},\n}` : `{ ${line} }` };
    });
  }
}
