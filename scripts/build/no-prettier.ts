/** Stands in the bundle for Prettier, which json-schema-to-typescript loads even when it formats nothing. */
export function format(): never {
  throw new Error("The extgen command is bundled without Prettier.");
}
