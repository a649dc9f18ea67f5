import { describe, expect, test } from "vitest";
import { fenced, json, readSpec, ts } from "../support/spec-text.js";

const ref = (name) => ({ $ref: `#/$defs/${name}` });
const spec = (...parts) => readSpec(`# Acme\n\n## Pins\n\n${parts.join("\n")}`);
const request = (method, params, id = 1) => json({ jsonrpc: "2.0", id, method, params });
const response = (result, id = 1) => json({ jsonrpc: "2.0", id, result });
const hostAdvertises = response({ hostInfo: {}, hostCapabilities: { experimental: { "acme/pins": {} } } });
const clientAdvertises = request("initialize", { capabilities: { extensions: { "acme/pins": {} } } });
const serverAdvertises = (value) =>
  response({ serverInfo: {}, capabilities: { experimental: { "acme/pins": value } } });

describe("a key's carrier", () => {
  const meta = { "acme/pin": true };
  test.each([
    ["tool", { name: "t", inputSchema: {}, _meta: meta }],
    ["resource", { uri: "a:b", name: "n", _meta: meta }],
    ["resource-contents", { uri: "a:b", text: "", _meta: meta }],
    ["content-block", { type: "text", text: "", _meta: meta }],
    [
      "params:tools/call",
      { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "t", _meta: meta } },
    ],
    ["result:tools/call", { jsonrpc: "2.0", id: 1, result: { structuredContent: {}, _meta: meta } }],
    ["host-context", { jsonrpc: "2.0", method: "ui/notifications/host-context-changed", params: meta }],
    ["form-field", { type: "string", "x-acme-pin": true }],
    ["form-option", { const: "a", title: "A", "x-acme-pin": true }],
    ["manifest", { name: "p", extensions: { "com.acme": true } }],
  ])("is %s by its example", (carrier, example) => {
    const { extract, codes } = spec(json(example));
    expect(extract.slots).toMatchObject([{ carrier, schema: { type: "boolean" }, origin: "example" }]);
    expect(codes).toEqual([]);
  });

  test.each([
    ["tool", 'Servers MAY set `_meta["acme/pin"]` on a tool.'],
    ["content-block", 'Any content block can have `_meta["acme/pin"]`.'],
    ["params:tools/call", 'The host adds `_meta["acme/pin"]` to tool calls.'],
    ["result:ui/message", 'The `ui/message` result has `_meta["acme/pin"]`.'],
    ["any-result", 'Look in `result._meta["acme/pin"]`.'],
    ["host-capabilities", 'Apps find `hostCapabilities.experimental["acme/pin"]` at the start.'],
    ["server-capabilities", "Servers advertise `acme/pin` when they have pins."],
    ["host-context", 'It is in `hostContext["acme/pin"]`.'],
  ])("is %s by its sentence", (carrier, sentence) => {
    expect(spec(sentence).extract.slots).toMatchObject([{ key: "acme/pin", carrier, origin: "prose" }]);
  });

  test("is part of its identity", () => {
    const { extract } = spec(
      json({ name: "t", inputSchema: {}, _meta: { "acme/pin": { a: 1 } } }),
      json({ uri: "a:b", text: "", _meta: { "acme/pin": { b: "" } } }),
    );
    expect(extract.slots.map(({ id, schema }) => [id, Object.keys(schema.properties)])).toEqual([
      ['tool _meta["acme/pin"]', ["a"]],
      ['resource-contents _meta["acme/pin"]', ["b"]],
    ]);
  });

  test("is a warning, with the supplement to write, when nothing tells it", () => {
    const { diagnostics } = spec('There is also `_meta["acme/pin"]`.');
    expect(diagnostics).toMatchObject([{ code: "unplaced-key", at: { line: 5 } }]);
    expect(diagnostics[0].fix).toContain('"slot": "acme/pin"');
  });

  test("is not looked for in paths, packages and MIME types", () => {
    expect(
      spec("Put `text/html` from `src/view` in `@scope/name`, with `ui/message`.").extract.slots,
    ).toEqual([]);
  });
});

describe("a slot's type", () => {
  const typeOf = (...parts) => spec(...parts).extract.slots[0].schema;
  const onTool = (value) => json({ name: "t", inputSchema: {}, _meta: { "acme/pin": value } });

  test("comes from a comment, a sentence, an annotation or a fitting example", () => {
    const pin = "interface Pin { label: string }";
    expect(typeOf(ts(`/** A tool's _meta["acme/pin"]. */\n${pin}`))).toEqual(ref("Pin"));
    expect(typeOf('Set `_meta["acme/pin"]` to a `Pin` object on a tool.', ts(pin))).toEqual(ref("Pin"));
    expect(typeOf('A tool has `_meta["acme/pin"]: MCP.Icon`.')).toEqual(ref("MCP.Icon"));
    expect(typeOf(ts(pin), onTool({ label: "a" }))).toEqual(ref("Pin"));
  });

  test("is inferred from all its examples, with nothing required", () => {
    expect(typeOf(onTool({ a: 1, list: ["x"] }), onTool({ b: null }))).toEqual({
      type: "object",
      properties: {
        a: { type: "number" },
        list: { type: "array", items: { type: "string" } },
        b: {},
      },
    });
  });

  test("takes constraints and choices from the prose", () => {
    expect(typeOf('Set `_meta["acme/pin"]` to a non-empty string on a tool.')).toEqual({
      type: "string",
      minLength: 1,
    });
    expect(typeOf('On a tool, set `_meta["acme/pin"].side` to either `"left"` or `"right"`.')).toMatchObject({
      properties: { side: { enum: ["left", "right"] } },
    });
  });

  test("keeps a key named __proto__ as data", () => {
    const schema = typeOf(
      fenced("json", '{"name":"t","inputSchema":{},"_meta":{"acme/pin":{"__proto__":1}}}'),
    );
    expect(Object.keys(schema.properties)).toEqual(["__proto__"]);
  });
});

describe("an operation", () => {
  test.each([
    ["app", "host", hostAdvertises],
    ["server", "host", clientAdvertises],
    ["host", "server", serverAdvertises({})],
  ])("goes from %s to %s by whose capability its section has", (sender, receiver, capability) => {
    const { extract, codes } = spec(
      capability,
      request("acme/pins/add", { at: 1 }, 2),
      response({ ok: true }, 2),
    );
    expect(extract.operations).toMatchObject([
      { method: "acme/pins/add", kind: "request", sender, receiver, capability: extract.slots[0].id },
    ]);
    expect(extract.operations[0].result).toEqual({ type: "object", properties: { ok: { type: "boolean" } } });
    expect(codes).toEqual([]);
  });

  test("goes the way that the prose says, before any capability", () => {
    const { extract } = spec(hostAdvertises, "The host sends an `acme/pins/moved` notification to the app.");
    expect(extract.operations).toMatchObject([{ kind: "notification", sender: "host", receiver: "app" }]);
    expect(extract.operations[0].capability).toBeUndefined();
  });

  test("with no evidence of a direction is kept, with a warning", () => {
    const { model, codes } = spec(request("acme/pins/add", {}));
    expect(model.operations).toMatchObject([{ name: "pinsAdd", sender: undefined }]);
    expect(codes).toEqual(["unknown-direction"]);
  });

  test("finds its types by their names when two methods share a section", () => {
    const { extract } = spec(
      "Apps call `acme/pins/add`. Apps call `acme/pins/remove`.",
      ts(
        "interface RemovePinParams { id: string }\ninterface AddPinParams { id: string }\ninterface AddPinResult { n: number }",
      ),
    );
    expect(extract.operations.map(({ params, result }) => [params, result])).toEqual([
      [ref("AddPinParams"), ref("AddPinResult")],
      [ref("RemovePinParams"), { type: "object" }],
    ]);
  });

  test("is found in a heading, with the bare example under it", () => {
    const { extract, codes } = spec(hostAdvertises, "### `acme/read`\n\nResult:", json({ text: "" }));
    expect(extract.operations).toMatchObject([
      { method: "acme/read", result: { properties: { text: { type: "string" } } } },
    ]);
    expect(codes).toEqual([]);
  });

  test("is found by a name under a capability's, and types that nothing ties to it are warnings", () => {
    const { extract, codes } = spec(
      hostAdvertises,
      "Pinning is done with `acme/pins/add`. It takes a `Pin` and returns a `Receipt`.",
      ts("interface Pin { id: string }\ninterface Receipt { n: number }"),
    );
    expect(extract.operations).toMatchObject([{ method: "acme/pins/add", sender: "app" }]);
    expect(codes).toEqual(["unbound-type", "unbound-type"]);
  });

  test("is a tool role when a server's capability names a tool", () => {
    const { model } = spec(
      serverAdvertises({ listTool: "pins.list" }),
      request("tools/call", { name: "pins.list", arguments: { page: 2 } }),
    );
    expect(model.operations).toMatchObject([{ name: "listPins", kind: "tool", toolField: "listTool" }]);
    expect(model.types.find(({ name }) => name === "ListPinsArguments").schema.properties).toEqual({
      page: { type: "number" },
    });
    expect(model.slots[0].path).toEqual(["experimental", "acme/pins"]);
  });

  test("gets a name of its own, however alike the methods are", () => {
    const methods = ["delete", "delete_", "a.b", "a-b"];
    const { model } = spec(hostAdvertises, ...methods.map((method) => request(`acme/${method}`, {})));
    expect(new Set(model.operations.map(({ name }) => name)).size).toBe(4);
  });
});

test.each([
  '**Deprecated:** `_meta["acme/old"]` still works on a tool that lacks `_meta["acme/new"]`.',
  '> Deprecated: use `_meta["acme/new"]` on a tool instead of `_meta["acme/old"]`.',
])("a deprecation marks the key that goes: %s", (notice) => {
  const { extract } = spec(notice);
  expect(extract.slots.filter(({ deprecated }) => deprecated).map(({ key }) => key)).toEqual(["acme/old"]);
});

test.each([
  ["broken-json", fenced("json", '{ "uri": "a:b"\n  "name": "n" }'), 8],
  ["example-too-deep", fenced("json", "[".repeat(5000) + "]".repeat(5000)), 7],
  ["unbound-example", json({ stray: 1 }), 7],
  ["unbound-type", `${ts("interface LostParams { a: 1 }")}${hostAdvertises}`, 7],
  [
    "example-mismatch",
    `${request("acme/pins/add", { n: "1" })}${hostAdvertises}${ts("interface AddParams { n: number }")}`,
    7,
  ],
])("%s is reported at its line", (code, text, line) => {
  expect(spec(text).diagnostics).toMatchObject([{ code, at: { line } }]);
});
