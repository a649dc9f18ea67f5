import { StructureKind, VariableDeclarationKind } from "ts-morph";
import type { Model } from "../../model/model.js";
import type { Definitions } from "../../schema/schema.js";
import { UniqueNames } from "../../unique-names.js";
import { extensionFile } from "../code-text.js";
import type { Statement } from "../module-text.js";
import { wireSchemas } from "../wire-schemas.js";
import { type ValidatorNames, validatorNames } from "./names.js";

const runtimeModules = {
  "closest-arm": ["closest"],
  explain: ["Mismatch", "Mismatches", "add", "asArm", "isFull", "passes"],
  fields: ["hasOwn", "ownField", "ownFields"],
  formats: ["isAbsolutePath", "isBase64", "isNonBlank", "isRegex", "isUri"],
  issue: ["Check"],
  "list-issues": ["issuesOf"],
  measures: ["codePointLength", "isMultipleOf", "keyCount"],
  nesting: ["nested"],
  "slot-access": ["isRecord"],
  "standard-schema": ["TypeSchema", "typeSchema"],
  within: ["KeyRule", "demandKey", "demandKeys", "keyRule", "unlistedValues"],
} as const;
export type RuntimeName = (typeof runtimeModules)[keyof typeof runtimeModules][number];

const moduleOf = new Map(
  Object.entries(runtimeModules).flatMap(([module, names]) => names.map((name) => [name, module] as const)),
);

export interface TypeEntry extends ValidatorNames {
  name: string;
  file: string;
  /** The function that finds its mismatches, on which the three exports rest. */
  explain: string;
  /** The function that gives its JSON Schema. */
  definition: string;
}

/** The names that all validator files of one model share. */
export class Program {
  readonly definitions: Definitions;
  readonly identifiers: UniqueNames;
  readonly types = new Map<string, TypeEntry>();
  readonly runtimeNames: ReadonlyMap<string, string>;

  constructor(model: Model) {
    this.definitions = wireSchemas(model);
    const exported = model.types.flatMap(({ name }) => Object.values(validatorNames(model, name)));
    this.identifiers = new UniqueNames(exported);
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
  readonly helpers: Statement[] = [];
  private readonly declared = new Map<string, string>();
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

  explainerOf(type: string): string {
    const entry = this.program.types.get(type);
    if (!entry) throw new Error(`The model has no type ${type}.`);
    if (entry.file !== this.file) this.import(`./${entry.file}.js`, entry.explain);
    return entry.explain;
  }

  constant(wanted: string, expression: string): string {
    return this.declare(wanted, expression, (name) => ({
      kind: StructureKind.VariableStatement,
      declarationKind: VariableDeclarationKind.Const,
      declarations: [{ name, initializer: expression }],
    }));
  }

  helper(wanted: string, body: readonly string[], takesRule = false): string {
    return this.declare(`explain${wanted}`, body.join("\n"), (name) =>
      this.explainer(name, body, { takesRule }),
    );
  }

  /** A function that returns the mismatches of `value`. */
  explainer(name: string, body: readonly string[], { isExported = false, takesRule = false }): Statement {
    const parameters = [{ name: "value", type: "unknown" }];
    if (takesRule) parameters.push({ name: "keys", type: this.runtime("KeyRule") });
    return {
      kind: StructureKind.Function,
      isExported,
      name,
      parameters,
      returnType: this.runtime("Mismatches"),
      statements: body.join("\n"),
    };
  }

  /** The same content is declared once in a file. */
  private declare(wanted: string, content: string, write: (name: string) => Statement): string {
    const known = this.declared.get(content);
    if (known) return known;
    const name = this.program.identifiers.claim(wanted);
    this.declared.set(content, name);
    this.helpers.push(write(name));
    return name;
  }

  imports(): Statement[] {
    return [...this.imported.keys()].sort().map((from) => ({
      kind: StructureKind.ImportDeclaration,
      namedImports: [...(this.imported.get(from) ?? [])].sort(),
      moduleSpecifier: from,
    }));
  }
}
