import { describe, expect, test } from "vitest";
import { fenced, json, readSpec, ts } from "../support/spec-text.js";

const spec = (...parts) => readSpec(`# Jobs\n\n## Specification\n\n${parts.join("\n\n")}`);
const table = (header, ...rows) =>
  [header, header.replace(/[^|]+/g, "-"), ...rows].map((row) => `| ${row} |`).join("\n");
const request = (method, params = {}) => json({ jsonrpc: "2.0", id: 1, method, params });
const idsOf = ({ model }) => model.slots.map(({ id }) => id);
const only = ({ extract }) => {
  expect(extract.operations).toHaveLength(1);
  return extract.operations[0];
};

describe("a sender", () => {
  test.each([
    ["S→C", "server"],
    ["C -> S", "host"],
    ["C ← S", "server"],
    ["C↔S", undefined],
  ])("is read from the initials %s", (arrow, sender) => {
    expect(only(spec(table("Method | Direction", `\`jobs/ask\` | ${arrow}`))).sender).toBe(sender);
  });

  test("is read from a drawn arrow under its label", () => {
    const drawing = fenced("", "Client           Server\n  │ (1) jobs/ask  │\n  │<──────────────┤");
    expect(only(spec(drawing, request("jobs/ask"))).sender).toBe("server");
  });

  test.each([
    ["Send jobs/ask", "server"],
    ["Request: jobs/ask", "server"],
    ["Return jobs/ask", undefined],
  ])("is read from the diagram's label %j", (label, sender) => {
    const diagram = fenced("mermaid", `sequenceDiagram\n  Server->>Client: ${label}`);
    expect(only(spec(diagram, request("jobs/ask"))).sender).toBe(sender);
  });

  test("is the peer of who responds to it", () => {
    expect(only(spec("Servers MUST respond to `jobs/status`.")).sender).toBe("host");
  });

  test("is not guessed from an experimental capability that both sides have", () => {
    const { codes } = spec(
      "Extension identifier: `com.acme/jobs`",
      `Clients and servers declare it:${json({ capabilities: { experimental: { "com.acme/jobs": {} } } })}`,
      "### Asking",
      request("jobs/ask"),
    );
    expect(codes).toEqual(["unknown-direction"]);
  });
});

describe("the fields of a method", () => {
  test("may have JSON's names for their types", () => {
    const fields = table("Param | Type", "`size` | `integer`", "`ids` | `int[]`", "`all` | `bool`");
    expect(only(spec("### jobs/run", fields)).params.properties).toEqual({
      size: { type: "integer" },
      ids: { type: "array", items: { type: "integer" } },
      all: { type: "boolean" },
    });
  });

  test("are those of a table whose caption names it, in any section", () => {
    const fields = table("Field | Type", "`text` | string");
    const read = spec("Clients call `jobs/run`.", "### Format", "`jobs/run` has one param:", fields);
    expect(only(read).params.properties).toEqual({ text: { type: "string" } });
  });

  test("may be a definition list", () => {
    const read = spec(request("jobs/run", { id: "a" }), "`id` (REQUIRED):\n: Which job.");
    expect(only(read).params).toMatchObject({
      required: ["id"],
      properties: { id: { description: "Which job." } },
    });
  });

  test("may be bare values under the headings Request and Response", () => {
    const read = spec(
      "Clients call `jobs/run`.",
      `## Running\n\n### Request: \`jobs/run\`${json({ id: "a" })}\n### Response${json({ done: true })}`,
    );
    expect(only(read)).toMatchObject({
      params: { properties: { id: { type: "string" } } },
      result: { properties: { done: { type: "boolean" } } },
    });
  });
});

describe("the halves of a method", () => {
  test("may be JSON Schema", () => {
    const format = { type: "string", enum: ["csv", "tsv"] };
    const rows = { type: "array", items: { type: "integer", minimum: 1 }, maxItems: 9 };
    const schema = { type: "object", properties: { format, rows }, required: ["format"] };
    const read = spec("### jobs/export", "Clients call `jobs/export`.", `**Params**${json(schema)}`);
    expect([only(read).params, read.codes]).toEqual([schema, []]);
  });

  test.each([
    "- **Params:** `{ id: string }`\n- **Result:** `{ done: boolean }`",
    table("Part | Value", "**Params** | `{ id: string }`", "**Result** | `{ done: boolean }`"),
  ])("may be types after their labels: %j", (text) => {
    const { params, result } = only(spec("### jobs/run", text));
    expect([params.required, result.required]).toEqual([["id"], ["done"]]);
  });

  test("take no sample value for a type", () => {
    expect(only(spec("### jobs/run", 'Params: `{ id: "a" }`')).params).toEqual({ type: "object" });
  });

  test("are one when its heading calls it a notification", () => {
    expect(only(spec("### `jobs/done` (notification)")).kind).toBe("notification");
  });
});

describe("a key", () => {
  test("in a table of keys is no method, though a capability starts its name", () => {
    const { model } = spec(
      `Servers declare:${json({ capabilities: { experimental: { jobs: {} } } })}`,
      table("`_meta` key | On", "`jobs/owner` | requests"),
    );
    expect([model.operations, model.slots.map(({ key }) => key)]).toEqual([[], ["jobs", "jobs/owner"]]);
  });

  test("goes where its row places it, whatever its description mentions", () => {
    const row = '`_meta["acme/files"]` | Tool descriptor | `string[]` | The arguments that take a file';
    expect(idsOf(spec(table("Key | Placement | Type | Purpose", row)))).toEqual(['tool _meta["acme/files"]']);
  });

  test("may be one of several after `_meta`", () => {
    const { model } = spec("In a request's `_meta`, the keys `cost`, `rank`, and `owner` are reserved.");
    expect(model.slots.map(({ key }) => key)).toEqual(["cost", "rank", "owner"]);
  });
});

describe("a capability", () => {
  test.each([
    [`Servers include \`jobs\` in their capabilities:${json({ jobs: {} })}`, "jobs"],
    [table("Side | Capability", "Server | `jobs`"), "jobs"],
    ["A server turns it on with `capabilities.experimental.jobs`.", 'experimental["jobs"]'],
    [
      `In your server:${fenced("python", 'capabilities = {"experimental": {"acme/jobs": {}}}')}`,
      'experimental["acme/jobs"]',
    ],
  ])("is the server's in %j", (text, path) => {
    expect(idsOf(spec(text))).toEqual([`server-capabilities ${path}`]);
  });

  test("inside one of MCP's is not hidden by an example that leaves it out", () => {
    const declared = (elicitation) => `Clients declare:${json({ capabilities: { elicitation } })}`;
    expect(idsOf(spec(declared({ url: {} }), declared({})))).toEqual([
      'client-capabilities elicitation["url"]',
    ]);
  });

  test("of MCP is not the spec's for standing beside a new one", () => {
    const read = spec(ts("interface ServerCapabilities { logging?: object; jobs?: object }"));
    expect(idsOf(read)).toEqual(["server-capabilities jobs"]);
  });

  test("of the spec's vendor may stand beside its identifier, and another extension's may not", () => {
    const { model } = spec(
      "Extension identifier: `com.acme/jobs`",
      "Clients call `jobs/run`. Servers advertise `jobs/queue: { size: number }`.",
      "Servers also advertise `com.acme/pins`.",
    );
    expect(model.slots.map(({ key }) => key)).toEqual(["jobs/queue"]);
  });
});

test("a name that is like the spec's methods, and that nothing sends, is a warning", () => {
  const { model, diagnostics } = spec(
    "Clients call `jobs/run`.",
    "There is also `jobs/stop`, in `docs/jobs`.",
  );
  expect(model.operations).toHaveLength(1);
  expect(diagnostics).toMatchObject([{ code: "left-out", message: expect.stringContaining("jobs/stop") }]);
});

test.each([
  ["`jobs/old` is deprecated in favour of `jobs/new`.", ["jobs/old"]],
  ["Calling `jobs/old` is deprecated, so prefer `jobs/new`.", ["jobs/old"]],
  ["Deprecated: use `jobs/new`.", []],
  ["This is deprecated in favour of `jobs/new`.", []],
])("a replacement is not what %j deprecates", (notice, gone) => {
  const { model } = spec("Clients call `jobs/old`. Clients call `jobs/new`.", notice);
  expect(model.operations.filter(({ deprecated }) => deprecated).map(({ method }) => method)).toEqual(gone);
});

test("an error takes the name that its sentence gives in code", () => {
  const { model } = spec("Clients call `jobs/run`. Servers MAY return a `QueueFullError` (code `-32010`).");
  expect(model.errors).toMatchObject([{ code: -32010, name: "QueueFull" }]);
});
