/** The type of the values that a setting or a form field allows. */
export type ValueOf<Field> = Field extends { type: "array"; items: infer Items }
  ? TextOf<Items>[]
  : Field extends { type: "boolean" }
    ? boolean
    : Field extends { type: "number" | "integer" }
      ? number
      : TextOf<Field>;

type TextOf<Schema> = Schema extends
  | { oneOf: readonly { const: infer Choice }[] }
  | { anyOf: readonly { const: infer Choice }[] }
  ? Choice
  : Schema extends { enum: readonly (infer Choice)[] }
    ? Choice
    : string;

type KeysOfKind<Kind, Type> = Kind extends { type: infer Own }
  ? Type extends Own
    ? keyof Kind
    : never
  : never;

/** Makes a misspelt keyword a compile error, which inference from a literal would let through. */
export type NoStrayKeys<Field extends { type: string }, Kinds> = {
  [Key in Exclude<keyof Field, KeysOfKind<Kinds, Field["type"]> | `x-${string}`>]: never;
};
