import { isRecord, type Params, valueAt } from "@extgen/sdk/internal";

/** Stands for the address of a schema that has no `$id`. */
const noAddress = "schema://tool/";

const resolve = (address: unknown, base: string): string | undefined =>
  typeof address === "string" && URL.canParse(address, base) ? new URL(address, base).href : undefined;

export const refOf = (schema: Params): unknown => schema.$ref ?? schema.$dynamicRef;

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function stepsOf(pointer: string): string[] | undefined {
  try {
    return decodeURIComponent(pointer)
      .split("/")
      .slice(1)
      .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  } catch {
    return undefined;
  }
}

/** Follows the references of one schema. It looks inside that schema alone, and never reads a file or a URL. */
export class References {
  readonly #bases = new Map<object, string>();
  readonly #addressed = new Map<string | undefined, unknown>();
  readonly #keys = new Map<unknown, string>();

  constructor(root: unknown) {
    this.#addressed.set(noAddress, root);
    this.#index(root, noAddress);
  }

  /** Undefined if the reference leads outside, or to nothing. */
  targetOf(schema: Params): unknown {
    const address = resolve(refOf(schema), this.#bases.get(schema) ?? noAddress);
    if (address === undefined) return undefined;
    const [document, fragment = ""] = address.split("#");
    if (fragment && !fragment.startsWith("/")) return this.#addressed.get(address);
    const steps = stepsOf(fragment);
    const child = (value: unknown, step: string) =>
      Array.isArray(value) ? value[Number(step)] : valueAt(value, [step]);
    return steps?.reduce(child, this.#addressed.get(document));
  }

  /** The key that it stands under, such as its name in `$defs`. */
  keyOf(schema: unknown): string {
    return this.#keys.get(schema) ?? "";
  }

  /** Whether the reference comes back to itself with no object or array between, which describes no value. */
  isCircular(schema: Params): boolean {
    const reached = new Set([this.targetOf(schema)]);
    for (const next of reached) {
      if (!isRecord(next)) continue;
      const parts = [next.allOf, next.anyOf, next.oneOf].flatMap(listOf);
      for (const part of [this.targetOf(next), ...parts]) reached.add(part);
    }
    return reached.has(schema);
  }

  #index(value: unknown, outerBase: string): void {
    if (typeof value !== "object" || value === null) return;
    const { $id, $anchor, $dynamicAnchor } = value as Params;
    const id = resolve($id, outerBase)?.replace(/#$/, "");
    const base = id?.split("#")[0] ?? outerBase;
    const anchors = [$anchor, $dynamicAnchor].filter((anchor) => typeof anchor === "string");
    for (const address of [id, ...anchors.map((anchor) => resolve(`#${anchor}`, base))])
      if (address) this.#addressed.set(address, value);
    this.#bases.set(value, base);
    for (const [key, inner] of Object.entries(value)) {
      if (isRecord(inner)) this.#keys.set(inner, key);
      this.#index(inner, base);
    }
  }
}
