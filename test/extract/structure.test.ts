import { describe, expect, test } from "vitest";
import { accepts } from "../../generator/schema/accepts.js";
import { fenced, json, readSpec, ts } from "../support/spec-text.js";

const spec = (...parts) => readSpec(`# Jobs\n\n## Specification\n\n${parts.join("\n\n")}`);
const request = (method, params = {}, id = 1) => json({ jsonrpc: "2.0", id, method, params });
const response = (result, id = 1) => json({ jsonrpc: "2.0", id, result });
const idsOf = ({ model }) => model.slots.map(({ id }) => id);
const methodsOf = ({ model }) => model.operations.map(({ method }) => method);
const allows = ({ model }, schema, value) =>
  accepts(schema, value, new Map(model.types.map((type) => [type.name, type.schema])));
const id = "io.modelcontextprotocol/jobs";
const advertised = `Servers declare it:${json({ capabilities: { extensions: { [id]: {} } } })}`;

describe("a capability", () => {
  const fragment = { capabilities: { extensions: { [id]: {} } } };
  const [server, client] = ["server", "client"].map((side) => `${side}-capabilities extensions["${id}"]`);
  test.each([
    ["a fragment and its caption", advertised, [server]],
    ["a fragment and its heading", `### Client${json(fragment)}`, [client]],
    ["a comment", fenced("jsonc", `// Client to server\n${JSON.stringify(fragment)}`), [client]],
    ["its neighbours", json({ capabilities: { ...fragment.capabilities, prompts: {} } }), [server]],
    ["a caption about both", `Clients and servers declare it:${json(fragment)}`, [client, server]],
    [
      "an identifier and a sentence",
      `Extension identifier: \`${id}\`\n\nServers MUST declare this extension.`,
      [server],
    ],
    [
      "an example with no prefix",
      `Servers announce:${json({ capabilities: { jobs: { list: {} } } })}`,
      ["server-capabilities jobs"],
    ],
    [
      "a sentence with no prefix",
      "Clients MUST declare the `jobs` capability.",
      ["client-capabilities jobs"],
    ],
    [
      "a table",
      "### Server capabilities\n\n| Capability | Meaning |\n| - | - |\n| `tools.queue` | Queues. |",
      ['server-capabilities tools["queue"]'],
    ],
    [
      "a restated type",
      ts("interface ServerCapabilities { resources?: { jobs?: boolean } }"),
      ['server-capabilities resources["jobs"]'],
    ],
    [
      "the handshake's result",
      ts("interface InitializeResult { capabilities: { jobs?: {} } }"),
      ["server-capabilities jobs"],
    ],
    [
      "a diff",
      fenced("diff", " interface ClientCapabilities {\n+  jobs?: object;\n }"),
      ["client-capabilities jobs"],
    ],
  ])("is read from %s", (_, text, ids) => expect(idsOf(spec(text))).toEqual(ids));

  test("with MCP's prefix is the spec's identifier, and names its one extension", () => {
    const { model } = spec(advertised, "## More", request("jobs/list"));
    expect(model).toMatchObject({ identifier: id, extensions: [{ name: "jobs", capability: server }] });
    expect(model.operations).toMatchObject([{ sender: "host", capability: server, extension: "jobs" }]);
  });

  test("that only an error names is none", () => {
    const error = { code: -32021, message: "Missing", data: { requiredCapabilities: fragment.capabilities } };
    expect(idsOf(spec(json({ jsonrpc: "2.0", id: 1, error })))).toEqual([]);
  });

  test("gates a method with the setting that names it", () => {
    const table = "| Setting | Type | Meaning |\n| - | - | - |\n| `logs` | boolean | It has `jobs/logs`. |";
    const shown = `Servers declare it:${json({ capabilities: { extensions: { [id]: { logs: true } } } })}`;
    const { model } = spec(shown, table, "## Use", request("jobs/logs"), request("jobs/list"));
    expect(model.operations.map(({ setting }) => setting)).toEqual(["logs", undefined]);
  });
});

describe("a key", () => {
  test.each([
    ["a sentence", "A tool has its view in `_meta.view`.", ['tool _meta["view"]']],
    ["an example", json({ name: "t", inputSchema: {}, _meta: { view: "a" } }), ['tool _meta["view"]']],
    [
      "a declaration",
      ts("interface JobResource { uri: string; _meta?: { view?: string } }"),
      ['resource _meta["view"]'],
    ],
    [
      "a table",
      "A tool has these in `_meta`:\n\n| Key | Type |\n| - | - |\n| `view` | string |",
      ['tool _meta["view"]'],
    ],
  ])("with no prefix is read from %s", (_, text, ids) => expect(idsOf(spec(text))).toEqual(ids));

  test("of MCP or MCP Apps is not the spec's own, and a stray one is a warning", () => {
    const _meta = {
      "acme/pin": 1,
      ui: {},
      progressToken: 1,
      "io.modelcontextprotocol/clientInfo": {},
      stamp: 1,
    };
    const read = spec(request("tools/call", { name: "t", _meta }));
    expect(idsOf(read)).toEqual(['params:tools/call _meta["acme/pin"]']);
    expect(read.diagnostics).toMatchObject([{ code: "left-out", message: expect.stringContaining("stamp") }]);
  });

  test("that goes on any request or result has one name", () => {
    const _meta = { "acme/related-job": { id: "j" } };
    const { model } = spec(
      "Any request or result MAY carry `acme/related-job` in its `_meta`.",
      ...["tools/call", "prompts/get"].flatMap((method) => [request(method, { _meta }), response({ _meta })]),
    );
    expect(model.slots).toMatchObject([{ name: "relatedJob", carrier: "any-message" }]);
  });

  test("in a list has the constraint and the place of the lead-in", () => {
    const { extract } = spec(
      "MCP Apps MAY set these non-empty strings on a `text` block:",
      '- `_meta["acme/title"]`: shown first.\n- `_meta["acme/hint"]`',
    );
    const each = { carrier: "content-block", blockTypes: ["text"], schema: { type: "string", minLength: 1 } };
    expect(extract.slots).toMatchObject([each, each]);
  });

  test("that the comments of two declarations name takes either", () => {
    const read = spec(
      json({ type: "string", "x-acme-input": { type: "file" } }),
      ts('/** `x-acme-input` on a field. */\ninterface FileInput { type: "file" }'),
      ts('/** `x-acme-input` on a field. */\ninterface ColorInput { type: "color" }'),
    );
    const [{ schema }] = read.model.slots;
    expect(["file", "color", "date"].map((type) => allows(read, schema, { type }))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("is found in each restatement of a type of MCP", () => {
    const read = spec(
      ts("interface Tool { name: string; _meta?: { view?: string } }"),
      "### Costs",
      ts("interface Tool { name: string; title: string; cost?: number }"),
    );
    expect(idsOf(read)).toEqual(['tool _meta["view"]', "tool cost"]);
  });

  test("that only a program shows is found, with no type taken from its expressions", () => {
    const program =
      'new Server(info, { capabilities: { experimental: { "acme/live": {} } } });\nregister({ _meta: { "acme/cost": number } });';
    const read = spec(fenced("js", program));
    expect(idsOf(read)).toEqual([
      'server-capabilities experimental["acme/live"]',
      'unknown _meta["acme/cost"]',
    ]);
    expect(read.extract.slots[1].schema).toEqual({});
  });

  test("is a field that a type adds to one of MCP's", () => {
    const read = spec(ts("interface QueuedCall extends CallToolRequestParams { queue?: string }"));
    expect([idsOf(read), read.codes]).toEqual([["params:tools/call queue"], []]);
  });
});

describe("a method", () => {
  test.each([
    [
      "a declaration of one that MCP once had",
      "tasks/get",
      ts('interface Get { method: "tasks/get"; params: {} }'),
    ],
    [
      "pseudo-code",
      "jobs/run",
      ts('{\n  jsonrpc: "2.0",\n  id: 1,\n  method: "jobs/run",\n  params: { id: string }\n}'),
    ],
    ["a table", "jobs/run", "| Method | Does |\n| - | - |\n| `jobs/run` | Runs. |"],
    ["a label", "jobs/run", "**Method:** `jobs/run`"],
    ["a list", "jobs/run", "New methods:\n\n- `jobs/run` - Runs a job"],
    [
      "an HTTP exchange",
      "jobs/run",
      fenced("http", 'POST /mcp\n\n{"jsonrpc":"2.0","id":1,"method":"jobs/run"}'),
    ],
    ["a heading and an example, with no slash", "job.run", `### \`job.run\`${request("job.run")}`],
  ])("is read from %s", (_, method, text) => expect(methodsOf(spec(text))).toEqual([method]));

  test.each([
    request("some_method"),
    request("namespace/operation"),
    request("tools/call", { name: "t" }),
    "Servers may define others, such as a `jobs/pause` request.",
    "See `docs/jobs` and `text/html`, and then call `tasks/get`.",
  ])("is not made of %j", (text) => expect(methodsOf(spec(text))).toEqual([]));

  test("of a rejected design is a warning, and so is its type", () => {
    const read = spec(
      advertised,
      "## Alternatives considered",
      request("jobs/wait"),
      ts("type Wait = number;"),
    );
    expect([methodsOf(read), read.codes]).toEqual([[], ["left-out", "left-out"]]);
    expect(read.diagnostics[0].fix).toContain('{ "operation": "jobs/wait", "kind": "request"');
  });

  test.each([
    "Background jobs",
    "Follow-up messages",
    "Rejected requests",
    "Alternative text",
    "Future jobs",
  ])("under the heading %j is part of the design", (heading) =>
    expect(methodsOf(spec(`## ${heading}`, request("jobs/wait")))).toEqual(["jobs/wait"]),
  );

  test("that only a program names is a warning", () => {
    const read = spec(fenced("js", 'const Ask = z.object({ method: z.literal("jobs/ask") });'));
    expect(read.diagnostics).toMatchObject([
      { code: "left-out", message: expect.stringContaining("jobs/ask") },
    ]);
  });

  test("goes the way of its family, but not of all that its vendor has", () => {
    const { model } = spec(
      'A tool has `_meta["acme/cost"]: number`. Servers call `acme/ask`. Clients call `jobs/run`.',
      ...["acme/list", "jobs/stop", "notifications/jobs/done"].map((method) => request(method)),
    );
    const senders = Object.fromEntries(model.operations.map(({ method, sender }) => [method, sender]));
    expect(senders).toMatchObject({
      "acme/list": undefined,
      "jobs/stop": "host",
      "notifications/jobs/done": "server",
    });
  });

  const diagram = (line) =>
    fenced("mermaid", `sequenceDiagram\n  participant C as MCP Client\n  participant S as Server\n  ${line}`);
  test.each([
    ["a diagram", diagram("S->>C: jobs/ask (id)"), "server", "declared"],
    [
      "a diagram before a sentence",
      `Clients call \`jobs/ask\`.${diagram("S->>C: jobs/ask")}`,
      "server",
      "declared",
    ],
    ["drawn lifelines", fenced("", "Client      Server\n |<-- jobs/ask --|"), "server", "declared"],
    ["a table", "| Method | Direction |\n| - | - |\n| `jobs/ask` | Server → Client |", "server", "declared"],
    ["a heading above", "### Requests (server-to-client)", "server", "declared"],
    ["a caption", "The server sends:", "server", "prose"],
    ["another word for a party", "Requestors send a `jobs/ask` request.", "host", "prose"],
    ["who implements it", "A server that has jobs MUST implement `jobs/ask`.", "host", "prose"],
  ])("has its sender from %s", (_, text, sender, origin) => {
    expect(spec(text, request("jobs/ask")).model.operations).toMatchObject([
      { sender, origins: { direction: origin } },
    ]);
  });

  test.each(["### Calls (Client ↔ Server)", "Clients send `jobs/ask`. Servers send `jobs/ask`."])(
    "that goes both ways has no sender, with a warning: %j",
    (text) => expect(spec(advertised, text, request("jobs/ask")).codes).toEqual(["unknown-direction"]),
  );

  test.each([
    "Servers MAY return nothing — and a `jobs/get` method gives one job.",
    "Calling `jobs/get` twice is harmless; a server answers both.",
  ])("takes no sender from another clause of %j", (text) => {
    expect(spec("Clients call `jobs/get`.", text).model.operations).toMatchObject([{ sender: "host" }]);
  });

  test("keeps its sender when a later sentence names it in brackets", () => {
    const { model } = spec(
      "Servers MAY push updates via `notifications/jobs`.",
      "Clients SHOULD keep watching by polling or by sending for updates (`notifications/jobs`).",
    );
    expect(model.operations).toMatchObject([{ kind: "notification", sender: "server", receiver: "host" }]);
  });

  test.each([
    ["From 2026-07-28, `jobs/list` results also carry `ttlMs`.", undefined],
    ["In 2026-07-28 and later, `jobs/list` results also carry `ttlMs`.", undefined],
    ["On `2026-07-28` or later, clients MAY call `jobs/list`.", { from: "2026-07-28" }],
  ])("has the versions of %j", (text, versions) => {
    expect(spec(text, request("jobs/list")).model.operations[0].versions).toEqual(versions);
  });

  test.each([
    [
      "a table with no types",
      "| Field | Required | Description |\n| - | - | - |\n| `jobs` | Yes | |\n| `jobs[].id` | Yes | |\n| `jobs[].log` | Yes¹ | |",
    ],
    ["a list", "- `jobs` (array, required): the jobs\n  - `id` (string, required): its name"],
  ])("requires what %s requires, with the types of its example", (_, fields) => {
    const read = spec(
      advertised,
      request("jobs/list"),
      response({ jobs: [{ id: "a", log: "" }] }),
      "Result fields:",
      fields,
    );
    const values = [{ jobs: [{ id: "a" }] }, {}, { jobs: [{}] }, { jobs: [{ id: 1 }] }];
    expect(values.map((value) => allows(read, read.model.operations[0].result, value))).toEqual([
      true,
      false,
      false,
      false,
    ]);
  });

  test("requires what pseudo-code requires, and takes no sample value for a type", () => {
    const read = spec(
      ts('{\n  id: 1,\n  method: "jobs/run",\n  params: { id: string, mode: "fast", at?: number }\n}'),
    );
    const values = [{ id: "a", mode: "slow" }, { mode: "fast" }, { id: "a", mode: "fast", at: "1" }];
    expect(values.map((value) => allows(read, read.model.operations[0].params, value))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("finds the types that are named after it in another part of the document", () => {
    const { extract } = spec(
      advertised,
      request("jobs/list"),
      "## Data model",
      ts("interface ListJobsResult { n: number }"),
    );
    expect(extract.operations[0].result).toEqual({ $ref: "#/$defs/ListJobsResult" });
  });
});

test("a new type that nothing uses is a warning, even when an example shows it", () => {
  const { diagnostics } = spec(
    advertised,
    ts('interface DateRangeField { type: "date-range" }'),
    json({ type: "date-range" }),
  );
  expect(diagnostics).toMatchObject([
    { code: "unbound-type", message: expect.stringContaining("DateRangeField") },
  ]);
});

test.each([
  ["comments and ellipses", '{ "id": "a", // the job\n ..., "tags": [ ... ], "at": <time>, }', []],
  ["single quotes and bare keys", "{ id: 'a' }", []],
  ["the lines of a diff", '{\n- "id": 1\n+ "id": "a"\n}', []],
  ["curly quotes", "{ “id”: “a” }", ["broken-json"]],
  ["a missing comma", '{ "n": 1\n "id": "a" }', ["broken-json"]],
  ["a missing bracket", '{ "id": "a"', ["broken-json"]],
])("an example with %s is read", (_, params, codes) => {
  const read = spec(advertised, fenced("json", `{ "id": 1, "method": "jobs/run", "params": ${params} }`));
  expect([read.extract.operations[0].params.properties.id, read.codes]).toEqual([{ type: "string" }, codes]);
});

describe("an error", () => {
  const failure = json({
    jsonrpc: "2.0",
    id: 1,
    error: { code: -32010, message: "Job not found", data: { id: "a" } },
  });
  test.each([
    ["an example", request("jobs/get") + failure],
    ["a table", "| Code | Name | When |\n| - | - | - |\n| -32010 | JOB_NOT_FOUND | `jobs/get` finds none |"],
    ["a sentence", "Servers answer `jobs/get` with `-32010` (Job not found)."],
    ["a list", "- `-32010` (Job not found)\n  - For `jobs/get`."],
  ])("has its code, its name and its method from %s", (_, text) => {
    const { model } = spec(advertised, request("jobs/list", {}, 7), request("jobs/get", {}, 8), text);
    expect(model.errors).toMatchObject([{ code: -32010, name: "JobNotFound" }]);
    expect(model.operations.map(({ errors }) => errors)).toEqual([undefined, [-32010]]);
  });

  test("has the data that its declaration gives", () => {
    const read = spec(
      advertised,
      ts("interface JobGoneError { error: { code: -32010; data: { id: string } } }"),
    );
    const [{ name, data }] = read.model.errors;
    expect([name, allows(read, data, { id: "a" }), allows(read, data, {}), read.codes]).toEqual([
      "JobGone",
      true,
      false,
      [],
    ]);
  });
});
