const object = (properties, required = Object.keys(properties)) => ({ type: "object", properties, required });
const [string, number] = [{ type: "string" }, { type: "number" }];
const item = (properties) => ({ title: "Item", ...object(properties) });

export const breakOut = '*/ } export const pwned = 1; /* "\n@deprecated \u202e\u001b[2J\u2028key0: x {';

/** Tools as servers in several languages list them. `remote` is an address that must never be asked. */
export const awkwardTools = (remote) => [
  {
    name: "count",
    inputSchema: object({ item: string }),
    outputSchema: object({ left: { type: "integer" } }),
  },
  { name: "reset", inputSchema: { type: "object", properties: {} } },
  { name: "anything", inputSchema: { type: "object" } },
  {
    name: "show",
    inputSchema: object({}),
    outputSchema: object({ items: { type: "array", items: string } }),
    _meta: { ui: { visibility: ["model"] } },
  },
  ...["a.b", "a-b", "2 fast", "日本語", "__proto__", "constructor"].map((name, index) => ({
    name,
    inputSchema: {
      ...object({ item: { $ref: "#/$defs/Item", description: "One item." } }),
      title: "ServerTools",
      $defs: { Item: item({ [`n${index}`]: number }) },
    },
  })),
  {
    name: "tree",
    inputSchema: object({ name: string, children: { type: "array", items: { $ref: "#" } } }, ["name"]),
    outputSchema: {
      $id: "https://example.com/tree",
      ...object({
        root: { $ref: "https://example.com/tree#/definitions/a~1b%20c" },
        leaf: { $ref: "#leaf" },
      }),
      definitions: {
        "a/b c": object({ next: { anyOf: [{ $ref: "#/definitions/a~1b%20c" }, { type: "null" }] } }),
        leaf: { $anchor: "leaf", enum: ["green", 2, null] },
      },
    },
  },
  {
    name: "shapes",
    inputSchema: {
      ...object(
        {
          point: { type: "array", prefixItems: [number, string], minItems: 2, maxItems: 2 },
          some: { type: "array", items: { type: ["string", "null"] }, minItems: 1 },
          scores: { type: "object", additionalProperties: number },
          old: { type: "string", nullable: true, deprecated: true, default: "a" },
          id: number,
          slug: string,
        },
        [],
      ),
      oneOf: [{ required: ["id"] }, { required: ["slug"] }],
    },
  },
  {
    name: "broken",
    inputSchema: {
      ...object({ far: { $ref: remote }, loop: { $ref: "#/$defs/loop" }, odd: { type: "int" } }),
      $defs: { loop: { anyOf: [{ $ref: "#/$defs/loop" }, string] } },
    },
  },
  {
    name: breakOut,
    description: breakOut,
    inputSchema: object({
      [breakOut]: { const: breakOut, description: breakOut, default: breakOut },
      code: { type: "string", tsType: "any; export const pwned = 1", title: breakOut },
      $ref: { const: { $ref: remote } },
      "[k: string]": number,
    }),
  },
];
