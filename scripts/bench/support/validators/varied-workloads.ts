import { list, noise, type Workload } from "./workloads.js";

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

/** Other types, with keys that come and go and change order, as when many programs write the values. */
export const variedWorkloads: Workload[] = [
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
