/** What the user may give for one field. */
export type FormValue = string | number | boolean | string[];

interface Option {
  readonly const: string;
  readonly title: string;
  readonly description?: string | undefined;
}

/** As much of a field's schema as it takes to choose its control. */
export type FieldSchema<O extends Option = Option> = { title?: string; default?: FormValue } & (
  | { type: "boolean" | "number" | "integer" }
  | { type: "string"; oneOf?: O[]; enum?: string[]; enumNames?: string[] }
  | { type: "array"; items: { type?: string; anyOf?: O[]; enum?: string[] } }
);

export interface Choice {
  readonly value: string;
  readonly title: string;
  readonly description?: string | undefined;
}

export type Control = "text" | "number" | "switch" | "choice";

/** A field as the user sees it. */
export interface Field {
  readonly name: string;
  readonly title: string;
  readonly required: boolean;
  /** A family may add controls of its own. */
  readonly control: Control | (string & {});
  /** Whether the answer is a list. */
  readonly multiple: boolean;
  readonly choices: readonly Choice[];
  /** What is submitted if the user leaves the field alone. */
  readonly initial: FormValue | undefined;
  /** As the host has read it. */
  readonly schema: FieldSchema;
}

export const choiceOf = ({ const: value, title, description }: Option): Choice => ({
  value,
  title,
  description,
});

const enumChoices = (values: string[] | undefined, titles: string[] = []): Choice[] | undefined =>
  values?.map((value, index) => ({ value, title: titles[index] ?? value }));

function controlOf<O extends Option>(
  schema: FieldSchema<O>,
  toChoice: (option: O) => Choice,
): [Control, Choice[]] {
  const either = (choices: Choice[] | undefined): [Control, Choice[]] => [
    choices ? "choice" : "text",
    choices ?? [],
  ];
  switch (schema.type) {
    case "boolean":
      return ["switch", []];
    case "number":
    case "integer":
      return ["number", []];
    case "string":
      return either(schema.oneOf?.map(toChoice) ?? enumChoices(schema.enum, schema.enumNames));
    case "array":
      return either(schema.items.anyOf?.map(toChoice) ?? enumChoices(schema.items.enum));
  }
}

/** The field that core MCP makes of a schema. */
export function fieldOf<O extends Option>(
  name: string,
  schema: FieldSchema<O>,
  required: boolean,
  toChoice: (option: O) => Choice = choiceOf,
): Field & { control: Control } {
  const [control, choices] = controlOf(schema, toChoice);
  const multiple = schema.type === "array";
  return {
    name,
    title: schema.title ?? name,
    required,
    control,
    multiple,
    choices,
    initial: schema.default,
    schema,
  };
}
