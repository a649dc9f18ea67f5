import { describe, expect, test } from "vitest";
import { fenced, json, readSpec, ts } from "../support/spec-text.js";

const ref = (name) => ({ $ref: `#/$defs/${name}` });
const spec = (...parts) => readSpec(`# Acme add-ons\n\n## Pins\n\n${parts.join("\n\n")}`);
const advertised = 'Apps find `hostCapabilities.experimental["acme/pins"]` at the start.';
const request = (method, params) => json({ jsonrpc: "2.0", id: 1, method, params });
const response = (result) => json({ jsonrpc: "2.0", id: 1, result });
const [string, number, boolean] = ["string", "number", "boolean"].map((type) => ({ type }));

describe("a key is found", () => {
  test.each([
    ["a caption", 'The open board is in `hostContext["acme/pin"]`:'],
    ["a heading", '### `hostContext["acme/pin"]`'],
    ["a list's label", '- `hostContext["acme/pin"]`\n  - Changes often.'],
  ])("in %s", (_, text) => {
    const { extract, codes } = spec(text, ts("interface Pin { id: string }"));
    expect(extract.slots).toMatchObject([{ carrier: "host-context", schema: ref("Pin") }]);
    expect(codes).toEqual([]);
  });

  test("with the type of the block that its sentence introduces", () => {
    const { extract } = spec(
      'The host puts it in `hostContext["acme/pin"]`:',
      ts("interface Owner { id: string }\ninterface Board { owner: Owner }"),
    );
    expect(extract.slots[0].schema).toEqual(ref("Board"));
  });

  test("on each carrier that its sentence lists", () => {
    const { extract } = spec(
      'Servers MAY put `_meta["acme/pin"]` on a tool, a listed resource or a tool result.',
      ts("interface Pin { id: string }"),
    );
    expect(extract.slots.map(({ carrier, schema }) => [carrier, schema])).toEqual(
      ["tool", "resource", "result:tools/call"].map((carrier) => [carrier, ref("Pin")]),
    );
  });

  test("in a table, with the carrier and the type of its row", () => {
    const { extract } = spec(`| Key | On | Type |
| - | - | - |
| \`_meta["acme/a"]\` | tool | boolean |
| \`_meta["acme/b"]\` | tool result | \`string \\| number\` |`);
    expect(extract.slots).toMatchObject([
      { carrier: "tool", schema: boolean },
      { carrier: "result:tools/call", schema: { anyOf: [string, number] } },
    ]);
  });

  test("in a list, with the place that the list's lead-in gives", () => {
    const { extract } = spec(
      "A tool may have these `_meta` keys:",
      "- `acme/a`, a string\n- `acme/b` is a number",
    );
    expect(extract.slots).toMatchObject([
      { id: 'tool _meta["acme/a"]', schema: string },
      { id: 'tool _meta["acme/b"]', schema: number },
    ]);
  });

  test("in the capabilities of the party that declares it", () => {
    const { extract, codes } = spec(
      "Servers that keep a log declare the `acme/pins` extension:",
      json({ capabilities: { extensions: { "acme/pins": { days: 3 } } } }),
    );
    expect([codes, extract.slots.map(({ carrier }) => carrier)]).toEqual([[], ["server-capabilities"]]);
  });
});

describe("a key set to", () => {
  const setTo = (phrase) => spec(`Servers MAY set \`_meta["acme/pin"]\` to ${phrase} on a tool.`);
  test.each([
    ["`true`", boolean],
    ["an array of strings", { type: "array", items: string }],
    ["a list of `MCP.Icon` objects", { type: "array", items: ref("MCP.Icon") }],
    ["a non-empty list of integers", { type: "array", minItems: 1, items: { type: "integer" } }],
    ["an array of non-empty strings", { type: "array", items: { ...string, minLength: 1 } }],
    ["a string or a number", { anyOf: [string, number] }],
    ["a string or `null`", { anyOf: [string, { type: "null" }] }],
    ["an absolute or relative path", string],
    ["an object containing a string", { type: "object" }],
    ["`{ at: number }`", { type: "object", properties: { at: number }, required: ["at"] }],
  ])("%s has that type", (phrase, schema) => {
    expect(setTo(phrase).extract.slots[0].schema).toEqual(schema);
  });

  test("words that name no type is a warning", () => {
    expect(setTo("a suitable colour").diagnostics).toMatchObject([{ code: "untyped-key", at: { line: 5 } }]);
  });
});

test.each([
  ["on any content block except `image`.", ["text", "audio", "resource_link", "resource"]],
  ["on `text` content blocks, but not on `image` ones.", ["text"]],
  [
    'on content blocks. Apps MUST NOT set `_meta["acme/pin"]` on `audio` or `resource` content blocks.',
    ["text", "image", "resource_link"],
  ],
])("a key goes %s", (where, blockTypes) => {
  const { extract } = spec(`Apps MAY set \`_meta["acme/pin"]\` to a string ${where}`);
  expect(extract.slots).toMatchObject([{ blockTypes }]);
});

describe("a method", () => {
  test("may start with notifications/", () => {
    const { model, codes } = spec(
      advertised,
      "### `notifications/acme/pins/moved`",
      "The host sends this when a pin moves.",
      ts("interface PinMovedParams { id: string }"),
    );
    expect(model.operations).toMatchObject([
      {
        name: "pinsMoved",
        kind: "notification",
        sender: "host",
        receiver: "app",
        params: ref("PinMovedParams"),
      },
    ]);
    expect(codes).toEqual([]);
  });

  test("takes what stands under its heading", () => {
    const { extract } = spec(
      advertised,
      "### `acme/pins/moved` (Host → App)",
      "A notification, sent after each drag.",
      ts("interface Position { row: number }"),
      "### `acme/pins/count`",
      "#### Returns",
      ts("interface TotalResult { n: number }"),
    );
    expect(extract.operations).toMatchObject([
      { kind: "notification", params: ref("Position") },
      { kind: "request", params: { type: "object" }, result: ref("TotalResult") },
    ]);
  });

  test("is not a heading with a slash in it", () => {
    expect(spec("### Import/Export", "Later.").extract.operations).toEqual([]);
  });

  test.each([
    ["### `acme/go`\n\n**Direction:** Host → App", "host", "app"],
    ["### `acme/go` (Server -> Client)", "server", "host"],
    ["### `acme/go`\n\nSent from the server to the host.", "server", "host"],
    ["The `acme/go` request is sent by the host.", "host", "app"],
    ["When the user closes it, Acme sends `acme/go`:", "host", "app"],
    ["When an app opens, the host calls `acme/go` on the server.", "host", "server"],
    ["Servers MUST NOT call `acme/go`. Apps MAY call `acme/go`.", "app", "host"],
  ])("has its direction in %j", (text, sender, receiver) => {
    expect(spec(advertised, text).extract.operations).toMatchObject([{ sender, receiver }]);
  });

  test("is not bound to the versions on which it is forbidden", () => {
    const { extract } = spec("Apps call `acme/go`. On `2026-07-28` or later, apps MUST NOT call `acme/go`.");
    expect(extract.operations[0].versions).toBeUndefined();
  });
});

test("a request and its response may share a block", () => {
  const exchange = `// request
{ "jsonrpc": "2.0", "id": 1, "method": "acme/go", "params": { "a": 1 } }
// response
{ "jsonrpc": "2.0", "id": 1, "result": { "b": true } }`;
  const { extract, codes } = spec(advertised, fenced("jsonc", exchange));
  expect(extract.operations).toMatchObject([
    { params: { properties: { a: number } }, result: { properties: { b: boolean } } },
  ]);
  expect(codes).toEqual([]);
});

test.each([fenced("", "interface Pin { id: string }"), "    type Pin = string;"])(
  "a block with no language is a warning: %j",
  (block) => expect(spec(block).codes).toEqual(["unlabelled-block"]),
);

test("a block that states a format is a statement, and a table of contents is none", () => {
  const { extract } = spec(
    "- [Pins](#pins)",
    "Links:",
    fenced("text", "acme://<id>"),
    "### Sample messages",
    fenced("text", "acme://7"),
  );
  expect(extract.statements.map(({ text }) => text)).toEqual(["`acme://<id>`"]);
  expect(extract.sections.map(({ id }) => id)).toEqual(["pins"]);
});

test.each([
  ["Tag to match, which must not be empty.", 1],
  ["Name of a folder, which must not be empty.", undefined],
])("the comment %j", (comment, minLength) => {
  const { extract } = spec(ts(`/** ${comment} */\ntype Tag = string;`));
  expect(extract.types[0].schema.minLength).toBe(minLength);
});

describe("a table of fields", () => {
  const table = (first, ...rows) =>
    [`| ${first} | Type | Required | Description |`, "| - | - | - | - |", ...rows].join("\n");
  const params = table(
    "Param",
    "| `text` | string | yes | Non-empty text. |",
    '| `side` | `"left" \\| "right"` | no | |',
    "| `at.x` | integer | Required | |",
  );

  test("types the params and the result of a method", () => {
    const { extract, codes } = spec(
      "Apps call `acme/add`.",
      params,
      "It returns:",
      table("Field", "| `ids` | `string[]` | ✅ | |"),
      request("acme/add", { text: "a" }),
      response({ ids: [] }),
    );
    expect(extract.operations[0].params).toEqual({
      type: "object",
      properties: {
        text: { ...string, minLength: 1, description: "Non-empty text." },
        side: { ...string, enum: ["left", "right"] },
        at: { type: "object", properties: { x: { type: "integer" } }, required: ["x"] },
      },
      required: ["text"],
    });
    expect(extract.operations[0].result).toMatchObject({ required: ["ids"] });
    expect(codes).toEqual([]);
  });

  test("types a key, and checks its examples", () => {
    const { codes } = spec(
      table("Field", "| `text` | string | yes | |"),
      json({ name: "t", inputSchema: {}, _meta: { "acme/pin": { text: 1 } } }),
    );
    expect(codes).toEqual(["example-mismatch"]);
  });

  test("gives way to a declaration", () => {
    const { extract, codes } = spec(
      "Apps call `acme/add`.",
      params,
      ts("interface AddParams { text: string }"),
    );
    expect([extract.operations[0].params, codes]).toEqual([ref("AddParams"), []]);
  });

  test("goes to the method whose example it describes", () => {
    const { extract } = spec(
      advertised,
      request("acme/drop", { id: 1 }),
      params,
      request("acme/add", { text: "a" }),
    );
    expect(extract.operations.map((operation) => Object.keys(operation.params.properties))).toEqual([
      ["id"],
      ["text", "side", "at"],
    ]);
  });

  test("warns of a type that it cannot read", () => {
    const { diagnostics } = spec("Apps call `acme/add`.", table("Param", "| `when` | some day | no | |"));
    expect(diagnostics).toMatchObject([{ code: "untyped-field", at: { line: 9 } }]);
  });
});
