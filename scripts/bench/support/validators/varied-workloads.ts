import { list, noise, uniformWorkloads, type Workload } from "./workloads.js";

/** `required` and about half of `optional`, in an order that depends on `seed`. */
function mixed(seed: number, required: object, optional: object): object {
  const dice = Buffer.from(noise(seed, 32), "base64");
  const kept = Object.entries(optional).filter((_, at) => (dice[at] ?? 0) % 2);
  const entries = [...Object.entries(required), ...kept];
  const turn = (dice[31] ?? 0) % entries.length;
  return Object.fromEntries([...entries.slice(turn), ...entries.slice(0, turn)]);
}

const annotations = { audience: ["user"], priority: 0.5 };

const link = (seed: number, bad: boolean): object =>
  mixed(
    seed,
    { type: "resource_link", uri: `https://example.com/${seed}`, name: bad ? null : `Page ${seed}` },
    { title: "A page", mimeType: "text/html", size: seed, icons: [{ src: "https://example.com/a.png" }] },
  );

function block(seed: number, bad: boolean): object {
  if (seed % 3 === 0) return link(seed, bad);
  const text = bad ? null : `Row ${seed}`;
  const content =
    seed % 3 === 1 ? { type: "text", text } : { type: "resource", resource: { uri: `db://${seed}`, text } };
  return mixed(seed, content, { annotations, _meta: { "openai/group": { title: "Rows" } }, id: seed });
}

function field(seed: number, bad: boolean): object {
  const options = list(4, false, (at) => ({ const: `${seed}-${at}`, title: `Option ${at}` }));
  const kinds = [
    [{ type: "string" }, { minLength: 1, maxLength: 80, format: "email" }],
    [{ type: "string", oneOf: options }, { default: `${seed}-0` }],
    [{ type: "integer" }, { minimum: 0, maximum: seed, default: 0 }],
    [{ type: "boolean" }, { default: true }],
    [{ type: "array", items: { anyOf: options } }, { minItems: 1 }],
  ];
  const [required, optional] = kinds[seed % kinds.length] ?? [];
  return mixed(seed, { ...required, title: bad ? 1 : `Field ${seed}` }, { ...optional, description: "Help" });
}

const keyed = (size: number, seed: number, bad: boolean, make: (seed: number, bad: boolean) => unknown) =>
  Object.fromEntries(
    list(size, bad, (at, wrong) => [`field${(seed + at) % 40}`, make(seed * size + at, wrong)]),
  );

function setting(seed: number, bad: boolean): object {
  const kinds = [
    [{ type: "boolean" }, {}],
    [{ type: "string" }, { enum: ["low", "high"], maxLength: 40 }],
    [{ type: "integer" }, { minimum: 0, maximum: 9 }],
  ];
  const [required, optional] = kinds[seed % kinds.length] ?? [];
  return mixed(
    seed,
    { ...required, title: bad ? 1 : `Setting ${seed}` },
    { ...optional, description: "Help" },
  );
}

/** Each result has settings of its own, so no two dictionaries have the same keys. */
const settings =
  (size: number): Workload["make"] =>
  (seed, bad) => {
    const names = list(size, false, (at) => `setting${seed}x${at}`);
    const fields = list(size, bad, (at, wrong) => [names[at], setting(seed * size + at, wrong)]);
    const items = names.map((property) => ({ kind: "property", property }));
    return mixed(
      seed,
      {
        schema: { type: "object", properties: Object.fromEntries(fields) },
        values: Object.fromEntries(names.map((name, at) => [name, at])),
      },
      { layout: [{ kind: "group", title: "General", items }] },
    );
  };

/** Their keys are data, so an unknown one would be one more entry. */
const dictionaries = new Set(["properties", "values", "content"]);

/** `value` with keys that no type names in about half of its objects, as a later version or a proxy adds them. */
function withUnknownKeys(value: unknown, next: () => number, key = ""): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withUnknownKeys(item, next));
  const entries = Object.entries(value).map(([name, held]) => [name, withUnknownKeys(held, next, name)]);
  const roll = next();
  if (!dictionaries.has(key) && roll % 2)
    entries.splice(roll % (entries.length + 1), 0, [`x-extra${(roll >> 1) % 8}`, roll]);
  return Object.fromEntries(entries);
}

const withOptionalKeys: Workload[] = [
  ...uniformWorkloads.filter(({ type }) => type !== "SettingsReadResult"),
  { title: "5 settings", type: "SettingsReadResult", count: 500, make: settings(5) },
  { title: "200 settings", type: "SettingsReadResult", count: 20, make: settings(200) },
  {
    title: "20 mentions",
    type: "MentionSearchResult",
    count: 100,
    make: (seed, bad) => ({ items: list(20, bad, (at, wrong) => link(seed * 20 + at, wrong)) }),
  },
  {
    title: "Context of 3 blocks",
    type: "ModelContextParams",
    count: 500,
    make: (seed, bad) => ({ content: list(3, bad, (at, wrong) => block(seed * 4 + at, wrong)) }),
  },
  {
    title: "Form of 8 fields",
    type: "FormParams",
    count: 200,
    make: (seed, bad) => ({
      message: `Question ${seed}`,
      requestedSchema: { type: "object", properties: keyed(8, seed, bad, field) },
    }),
  },
  {
    title: "Answer of 8 fields",
    type: "FormResult",
    count: 500,
    make: (seed, bad) => ({
      action: "accept",
      content: keyed(8, seed, bad, (at, wrong) =>
        wrong ? {} : [`Text ${at}`, at, true, ["a", "b"]][at % 4],
      ),
    }),
  },
];

/** Keys come, go and change order, as when many programs write the values. */
export const variedWorkloads = withOptionalKeys.map(
  (workload): Workload => ({
    ...workload,
    make(seed, bad) {
      const dice = Buffer.from(noise(seed, 251), "base64");
      let turn = 0;
      return withUnknownKeys(workload.make(seed, bad), () => dice[turn++ % dice.length] ?? 0);
    },
  }),
);
