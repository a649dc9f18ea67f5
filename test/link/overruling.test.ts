import { describe, expect, test } from "vitest";
import { accepts } from "../../generator/schema/accepts.js";
import { refTo } from "../../generator/schema/schema.js";
import { json, readSpec, ts } from "../support/spec-text.js";

const capability = { capabilities: { extensions: { "acme/jobs": {} } } };
const page = (job = "id: string; note: string") => `# Jobs

## Jobs

Clients and servers declare it:
${json(capability)}
Clients call \`jobs/get\`. On \`2026-07-28\` or later, clients MAY call \`jobs/get\`.
A tool has \`_meta["acme/queue"]: string\`.
${ts(`/** \`jobs/get\` result. */\ninterface Job { ${job} }`)}`;
const withDirectives = (...directives) => readSpec(page(), json(directives));
const allows = ({ model }, name, value) =>
  accepts(refTo(name), value, new Map(model.types.map((type) => [type.name, type.schema])));
const gate = (side) => `${side}-capabilities extensions["acme/jobs"]`;

describe("a supplement overrules", () => {
  test("a direction, and the capability follows it", () => {
    const { model, codes } = withDirectives({ operation: "jobs/get", sender: "server", receiver: "client" });
    expect(model.operations).toMatchObject([
      {
        sender: "server",
        receiver: "host",
        capability: gate("client"),
        origins: { direction: "supplement" },
      },
    ]);
    expect(codes).toEqual([]);
  });

  test("a kind, a gate and a bound on versions", () => {
    expect(withDirectives().model.operations[0]).toMatchObject({
      capability: gate("server"),
      versions: { from: "2026-07-28" },
    });
    const [{ kind, result, capability: gated, versions }] = withDirectives({
      operation: "jobs/get",
      kind: "notification",
      capability: null,
      versions: {},
    }).model.operations;
    expect([kind, result, gated, versions]).toEqual(["notification", undefined, undefined, undefined]);
  });

  test("the place of a key, which keeps its type", () => {
    const read = withDirectives({ slot: "acme/queue", from: "tool", on: "any-request" });
    expect(read.model.slots.filter(({ key }) => key === "acme/queue")).toMatchObject([
      { id: 'any-request _meta["acme/queue"]', producer: "host" },
    ]);
    expect([allows(read, "Queue", "a"), allows(read, "Queue", 1)]).toEqual([true, false]);
  });

  test("what exists at all", () => {
    const { model, codes } = withDirectives(
      { ignore: "acme/queue" },
      { ignore: "jobs/get" },
      { ignore: "Job" },
    );
    expect([model.operations, model.slots.map(({ key }) => key), codes]).toEqual([
      [],
      ["acme/jobs", "acme/jobs"],
      [],
    ]);
  });

  test("a declared type, but only with a reason", () => {
    const directive = { operation: "jobs/get", result: "Other" };
    const other = ts("interface Other { n: number }");
    expect(readSpec(page(), other + json(directive)).codes).toContain("supplement-contradicts");
    const { model } = readSpec(page(), other + json({ ...directive, reason: "Servers send this." }));
    expect(model.operations[0].result).toEqual(refTo("Other"));
  });
});

test("a supplement adds an operation, with its types, its gate and its errors", () => {
  const { model, codes } = withDirectives(
    {
      operation: "jobs/stop",
      kind: "request",
      sender: "client",
      receiver: "server",
      params: "Job",
      errors: [-32010, -32602],
    },
    { error: "JobBusy", code: -32010 },
  );
  expect(model.operations[1]).toMatchObject({
    name: "stop",
    params: refTo("Job"),
    capability: gate("server"),
    errors: [-32010, -32602],
  });
  expect([model.errors.map(({ name }) => name), codes]).toEqual([["JobBusy", "InvalidParams"], []]);
});

describe("an erratum", () => {
  const erratum = {
    erratum: "Job",
    was: "note: string",
    now: "note?: string; tries?: number",
    reason: "Servers leave it out.",
  };

  test("corrects a declaration, and the model keeps its reason", () => {
    const read = withDirectives(erratum);
    expect([{ id: "a" }, {}, { id: "a", tries: "1" }].map((job) => allows(read, "Job", job))).toEqual([
      true,
      false,
      false,
    ]);
    expect(read.model.types[0].errata).toEqual([{ target: "Job", reason: erratum.reason }]);
    expect(read.codes).toEqual([]);
  });

  test("replaces a type or removes a field", () => {
    const read = withDirectives(
      { erratum: "Job.id", was: "string", now: "string | number", reason: "Both are sent." },
      { erratum: "Job", was: "note: string", reason: "Never sent." },
    );
    expect(allows(read, "Job", { id: 1 })).toBe(true);
  });

  test.each([
    ["id: string; note?: string; tries?: number", "already says"],
    ["id: string; note: number", "no longer says"],
    ["id: string", "no longer says"],
  ])("fails once the spec has %j", (job, words) => {
    expect(readSpec(page(job), json(erratum)).diagnostics).toMatchObject([
      { code: "stale-erratum", severity: "error", message: expect.stringContaining(words) },
    ]);
  });

  test("needs a reason", () =>
    expect(withDirectives({ ...erratum, reason: undefined }).codes).toEqual(["bad-directive"]));
});

test.each([
  ["target-gone", { ignore: "jobs/gone" }],
  ["target-gone", { standalone: "Gone" }],
  ["target-gone", { operation: "jobs/get", errors: [-1] }],
  ["target-gone", { operation: "jobs/get", capability: "gone" }],
  ["target-gone", { slot: "acme/queue", from: "resource", on: "tool" }],
  ["bad-directive", { operation: "jobs/get", sender: "server" }],
])("%s is the error for %j", (code, directive) => expect(withDirectives(directive).codes).toEqual([code]));

test.each([
  ["unknown-direction", json({ jsonrpc: "2.0", id: 1, method: "jobs/run", params: {} })],
  ["unplaced-key", 'There is `_meta["acme/x"]: string`.'],
  ["unplaced-key", 'There is `experimental["acme/x"]`.'],
  ["untyped-key", 'A tool has `_meta["acme/x"]`.'],
  ["unbound-example", json({ stray: 1 })],
  ["unbound-type", `A tool has \`_meta["acme/x"]: string\`.${ts("type Lost = 1;")}`],
  ["left-out", json({ name: "t", inputSchema: {}, _meta: { "acme/x": 1, stamp: 1 } })],
  ["left-out", `## Rationale\n${json({ jsonrpc: "2.0", id: 1, method: "jobs/run" })}`],
])("the line that %s prints gives a clean run", (code, text) => {
  const document = `# Jobs\n\n## Jobs\n\n${text}`;
  const { diagnostics } = readSpec(document);
  expect(diagnostics).toMatchObject([{ code }]);
  const lines = diagnostics[0].fix.match(/\{ ".*? \}/g);
  expect(lines.length).toBeGreaterThan(0);
  for (const line of lines)
    expect(readSpec(document, ts("type NAME = string;") + json(JSON.parse(line))).codes).toEqual([]);
});
