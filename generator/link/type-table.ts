import type { Position } from "../diagnostics/diagnostic.js";
import type { Fact, NamedType } from "../model/facts.js";
import type { ModelType } from "../model/model.js";
import { own, refName, refTo, type Schema } from "../schema/schema.js";
import { reachedNames } from "../schema/walk.js";
import { coreDefinitions } from "../spec/core-schema.js";
import type { Linking } from "./linking.js";
import { Names } from "./names.js";

/** How a slot or an operation wants one of its shapes named. */
export interface Naming {
  /** The name that a supplement gives, and where. */
  chosen?: { name: string; at: Position; reason?: string };
  fallback: string;
  owner: Fact;
  doc?: string;
}

/** The named types of a model, while it is being linked. */
export class TypeTable {
  readonly types = new Map<string, ModelType>();
  readonly names: Names;

  constructor(
    private readonly linking: Linking,
    private readonly extensionOf: (section: string) => string,
  ) {
    const { extract, supplements, reporter } = linking;
    this.names = new Names("type", reporter);
    for (const type of [...extract.types, ...supplements.types]) {
      if (this.names.claim(type.name, type.at)) this.add(type.name, type.schema, type);
    }
  }

  get definitions(): Map<string, Schema> {
    return new Map([...this.types.values()].map(({ name, schema }) => [name, schema]));
  }

  add(
    name: string,
    schema: Schema,
    { section, origin, at, directions }: Fact & Pick<NamedType, "directions">,
  ): Schema {
    const extension = this.extensionOf(section);
    this.types.set(name, { name, schema, section, origin, at, extension, ...(directions && { directions }) });
    return refTo(name);
  }

  /** A reference to the type of `shape`, which gets a name unless it has one. */
  refer(shape: Schema, { chosen, fallback, owner, doc }: Naming): Schema {
    const declared = shape.$ref && refName(shape.$ref);
    const described = doc ? { ...shape, description: doc } : shape;
    if (!chosen) return declared ? refTo(declared) : this.add(this.names.invent(fallback), described, owner);
    const existing = this.types.get(chosen.name);
    if (chosen.reason && (existing ?? coreDefinitions().has(chosen.name))) {
      if (declared === chosen.name)
        this.linking.reporter.report("stale-erratum", chosen.at, {
          target: declared,
          problem: "the spec already has that type there",
        });
      return refTo(chosen.name);
    }
    if (existing?.origin === "supplement") return this.#replace(shape, existing, owner, chosen.at);
    if (existing?.origin === "declared" || coreDefinitions().has(chosen.name)) return refTo(chosen.name);
    if (declared)
      this.linking.reporter.report("supplement-restates", chosen.at, { what: `the type \`${declared}\`` });
    if (declared === chosen.name || !this.names.claim(chosen.name, chosen.at)) return shape;
    return this.add(chosen.name, described, owner);
  }

  /** A supplement's type stands in for an inferred shape, and still gains the fields that upstream adds to it. */
  #replace(shape: Schema, type: ModelType, owner: Fact, at: Position): Schema {
    const reached = reachedNames([type.schema], this.definitions);
    const declared = (shape.anyOf ?? [shape])
      .flatMap(({ $ref }) => ($ref ? [refName($ref)] : []))
      .find((name) => !reached.has(name));
    if (declared) {
      const problem = `the type there is \`${declared}\`, which \`${type.name}\` does not build on`;
      this.linking.reporter.report("supplement-contradicts", at, { problem });
    }
    const { properties } = type.schema;
    const added = Object.entries(shape.properties ?? {}).filter(
      ([key]) => own(properties, key) === undefined,
    );
    const schema = properties
      ? { ...type.schema, properties: { ...properties, ...Object.fromEntries(added) } }
      : type.schema;
    return this.add(type.name, schema, { ...type, section: type.section || owner.section });
  }
}
