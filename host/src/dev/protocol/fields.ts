export type Primitive = string | number | boolean;

export const isPrimitive = (value: unknown): value is Primitive =>
  ["string", "number", "boolean"].includes(typeof value);

/** What a field of a form is answered with. */
export type Answer = Primitive | Primitive[];

/** An option, a suggestion or a resource that a field offers. */
export interface Choice {
  readonly value: Primitive;
  readonly title: string;
  readonly description?: string | undefined;
  readonly image?: string | undefined;
  readonly hasPreview?: boolean;
}

export interface Field {
  readonly name: string;
  readonly title: string;
  readonly description?: string | undefined;
  readonly required?: boolean;
  /** With `text`, the choices are only suggestions. `json` takes what no other control can. */
  readonly control: "text" | "number" | "switch" | "choice" | "json";
  /** Whether the answer is a list. */
  readonly multiple?: boolean;
  readonly choices?: readonly Choice[] | undefined;
  /** All that is listed is the answer, and the user removes what they don't want. */
  readonly isImplicit?: boolean;
  /** What the user may add to the choices. */
  readonly upload?: "file" | "folder" | undefined;
  /** What is sent if the user leaves the field alone. */
  readonly initial?: unknown;
  /** Shown while it is empty. */
  readonly example?: string | undefined;
}

export interface FieldIssue {
  readonly field: string;
  readonly message: string;
}

/** One of the shapes that a schema allows. Most schemas have one. */
export interface Variant {
  readonly title: string;
  readonly fields: readonly Field[];
}

/** What the user fills in before a command runs. */
export interface ArgumentsForm {
  readonly title: string;
  readonly description: string | undefined;
  readonly verb: string;
  readonly variants: readonly Variant[];
  readonly initial: Record<string, unknown> | undefined;
  readonly schema: object;
}
