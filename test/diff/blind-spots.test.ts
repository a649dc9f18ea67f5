import { describe, expect, test } from "vitest";
import { diffSpecs } from "../../generator/diff/index.js";
import { formatReport } from "../../generator/diff/report/index.js";
import { notCompared } from "../../generator/diff/unread.js";
import { refTo } from "../../generator/schema/schema.js";
import { json, ts } from "../support/spec-text.js";
import { brief, declaring, extractOf, factsOf, request, slot } from "./support/facts.js";

const spec = (code) => extractOf(`# Acme\n${ts(code)}`);
const between = (old, next) => brief(diffSpecs(spec(old), spec(next)));

describe("what could not be read", () => {
  const thing = (at) => `interface Thing { at: ${at}; id: string }`;

  test.each([
    ["an edit to an unread field", thing("Date"), thing("Date[]"), "Thing.at"],
    ["a field that becomes unread", thing("string"), thing("Date"), "Thing.at"],
    ["a field that becomes readable", thing("Date"), thing("string"), "Thing.at"],
    [
      "an edit to an unread type",
      "type Run = (a: string) => void;",
      "type Run = (a: number) => void;",
      "Run",
    ],
    ["a type that becomes unread", "type Run = string;", "type Run = () => void;", "Run"],
  ])("%s is one change to review", (_, old, next, subject) => {
    expect(between(old, next)).toEqual([`review changed ${subject} []`]);
  });

  test("the rest of its type is still compared", () => {
    expect(between(thing("Date"), thing("Date").replace("id:", "id?:"))).toEqual([
      "breaking changed Thing.id [app,server,host]",
    ]);
  });

  test.each(["text", "markdown", "json", "github"])("is shown in %s, though nothing changed", (format) => {
    const facts = spec(thing("Date"));
    const report = {
      old: "a",
      next: "b",
      changes: diffSpecs(facts, facts),
      notCompared: notCompared(facts, facts),
    };
    expect(report.changes).toEqual([]);
    const printed = formatReport(report, format);
    expect(printed).toContain("Thing.at");
    expect(printed).toMatch(/not ?compared/i);
    expect(printed).not.toContain("No changes.");
  });
});

describe("identifiers, errors and result types", () => {
  const error = (rest) => ({ section: "", origin: "example", code: -32050, name: "QueueFull", ...rest });
  const withErrors = (...errors) => factsOf({ errors });

  test("a renamed identifier breaks both peers", () => {
    const changes = diffSpecs(factsOf({ identifier: "acme/jobs" }), factsOf({ identifier: "acme/work" }));
    expect(brief(changes)).toEqual(["breaking renamed acme/jobs [server,host]"]);
  });

  test("an identifier that is a capability's key is told of once", () => {
    const named = (key) =>
      factsOf({ identifier: key, slots: [slot({ key, carrier: "server-capabilities" })] });
    expect(diffSpecs(named("acme/jobs"), named("acme/work"))).toMatchObject([
      { severity: "breaking", kind: "renamed" },
    ]);
  });

  test.each([
    ["another code", [error({ code: -32051 })], "breaking changed QueueFull [server,host]"],
    [
      "another code and name",
      [error({ code: -32051, name: "Busy" })],
      "breaking changed QueueFull [server,host]",
    ],
    ["another name", [error({ name: "Busy" })], "review renamed QueueFull [imports]"],
    [
      "another code in a sentence",
      [error({ code: -32051, origin: "prose" })],
      "review changed QueueFull [server,host]",
    ],
    ["no example of it", [], "review removed QueueFull [imports]"],
    ["a second error", [error(), error({ code: -32051, name: "Busy" })], "compatible added Busy []"],
  ])("an error with %s", (_, errors, expected) => {
    expect(brief(diffSpecs(withErrors(error()), withErrors(...errors)))).toEqual([expected]);
  });

  test("the data of an error goes from the server to the client", () => {
    const having = (field) =>
      declaring(`interface Data { ${field}: number }`, { errors: [error({ data: refTo("Data") })] });
    expect(brief(diffSpecs(having("wait"), having("wait?")))).toEqual(["breaking changed Data.wait [host]"]);
  });

  test("a renamed result type breaks both peers", () => {
    const named = (resultType) =>
      declaring("interface Job { id: string }", {
        resultTypes: [
          { section: "", origin: "example", resultType, methods: ["tools/call"], schema: refTo("Job") },
        ],
      });
    expect(brief(diffSpecs(named("job"), named("work")))).toEqual([
      'breaking renamed resultType "job" [server,host]',
    ]);
  });
});

describe("a fact that was read from a sentence", () => {
  const origin = "prose";
  const string = { type: "string" };
  const cases = (origin) => [
    ["a key goes", { slots: [slot({ origin })] }, {}],
    ["a key is renamed", { slots: [slot({ origin })] }, { slots: [slot({ origin, key: "acme/tip" })] }],
    ["a key moves", { slots: [slot({ origin })] }, { slots: [slot({ origin, carrier: "resource" })] }],
    [
      "a key loses a bound",
      { slots: [slot({ origin, schema: { ...string, minLength: 1 } })] },
      { slots: [slot({ origin, schema: string })] },
    ],
    ["a method goes", { operations: [request({ origin })] }, {}],
    [
      "a method is renamed",
      { operations: [request({ origin })] },
      { operations: [request({ origin, id: "acme/go" })] },
    ],
  ];
  const severities = (old, next) => diffSpecs(factsOf(old), factsOf(next)).map(({ severity }) => severity);

  test.each(cases(origin))("is to review when %s", (_, old, next) => {
    expect(severities(old, next)).toEqual(["review"]);
  });

  test.each(cases("declared"))("unlike a declared one, which breaks when %s", (_, old, next) => {
    expect(severities(old, next)).toEqual(["breaking"]);
  });

  test("is to review as a bound on a declared type, whose other changes still break", () => {
    const group = (fields, rule) =>
      extractOf(`# Acme\n\n## Groups\n\n${rule}\n${ts(`interface Group { ${fields} }`)}`);
    const old = group("title: string; id: string", "The `title` MUST be a non-empty string.");
    const next = group("title: string; id?: string", "The `title` MUST say something.");
    const wire = diffSpecs(old, next).filter(({ area }) => area === "type");
    expect(wire.map(({ subject, severity }) => `${severity} ${subject}`)).toEqual([
      "breaking Group.id",
      "review Group.title",
    ]);
  });
});

test("fields that move in a key's example are named one by one", () => {
  const paying = (payment) =>
    extractOf(
      `# Acme\n\n## Payment\n${json({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "t", _meta: { "acme/payment": payment } } })}`,
    );
  const terms = { scheme: "exact", network: "test" };
  const [change] = diffSpecs(paying({ version: 1, ...terms }), paying({ version: 2, accepted: terms }));
  expect(change).toMatchObject({
    severity: "review",
    message: expect.stringContaining("`scheme` and `network`"),
    details: [
      expect.stringContaining("moved to `accepted.scheme`"),
      expect.stringContaining("moved to `accepted.network`"),
    ],
  });
});

describe("a renamed field of a base type", () => {
  const family = (field) => `
    interface Job { ${field}: string; status: "running" | "done" }
    interface RunningJob extends Job { status: "running" }
    interface DoneJob extends Job { status: "done"; output: string }`;

  test("is one finding, which names the types that inherit it", () => {
    expect(diffSpecs(spec(family("jobId")), spec(family("id")))).toMatchObject([
      { subject: "Job.jobId", severity: "breaking", details: ["Inherited by `RunningJob` and `DoneJob`."] },
    ]);
  });

  test("stays apart from the same rename in an unrelated type", () => {
    const both = (field) =>
      `interface Job { ${field}: string; size: number } interface Log { ${field}: string; size: string }`;
    expect(between(both("jobId"), both("id"))).toHaveLength(2);
  });
});

describe("a new section in a long markdown report", () => {
  const filler = (word) =>
    Array.from({ length: 8 }, (_, at) => `## Part ${at}\n\nTile ${at} has a ${word} frame.\n`).join("\n");
  const visible = (section) => {
    const changes = diffSpecs(
      extractOf(`# Acme\n\n${filler("red")}`),
      extractOf(`# Acme\n\n${filler("blue")}\n${section}`),
    );
    return formatReport({ old: "a", next: "b", changes }, "markdown").split("<details>")[0];
  };

  test("is summed up by its rules, which come before any behaviour", () => {
    const shown = visible(
      "## Badges\n\nBadges are not related to banners. Hosts MUST show a badge on its tab.\n",
    );
    expect(shown).toMatch(
      /### Rules\n\n- \*\*Badges\*\* \(new\): Hosts MUST show a badge on its tab\.\n\n### Behaviour/,
    );
    expect(shown).not.toContain("banners");
  });

  test("with no keyword, starts with what it says first", () => {
    const shown = visible(
      "## Badges\n\nApps can put a badge on their tab. Badges are not related to banners.\n",
    );
    expect(shown).toContain("**Badges** (new): Apps can put a badge on their tab. Badges are not");
  });
});
