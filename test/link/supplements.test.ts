import { describe, expect, test } from "vitest";
import { accepts } from "../../generator/schema/accepts.js";
import { json, readSpec, ts } from "../support/spec-text.js";

const page = (label = "string", limit = "2 KiB") => `# Acme

## Support

| Feature | Desktop | Web |
| - | - | - |
| [Pins](#pins) | Supported | Supported* |

## Pins

Servers MUST keep a pin's label short. A pin holds at most ${limit}.

- On Web: pins cannot be moved.
${ts(`/** A tool's _meta["acme/pin"]. */\ninterface Pin {\n  label: ${label};\n  tags?: { name: string }[];\n}`)}
${json({ name: "t", inputSchema: {}, _meta: { "acme/pin": { label: "Hello" }, "acme/tint": { hue: 1, glow: true } } })}`;

const typeNamed = (model, name) => model.types.find((type) => type.name === name);
const allows = (model, name, value) =>
  accepts(typeNamed(model, name).schema, value, new Map(model.types.map((type) => [type.name, type.schema])));

describe("a supplement", () => {
  test("tightens a type, names a shape and documents a field", () => {
    const { model, codes } = readSpec(
      page(),
      (cite) =>
        json([
          { refine: "Pin.label", with: { maxLength: 5 }, restsOn: cite("label short") },
          { shape: "Pin.tags[]", name: "Tag" },
        ]),
      "| Target | Doc |\n| - | - |\n| `Tag.name` | Shown in `bold`. |",
    );
    expect(codes).toEqual([]);
    expect([allows(model, "Pin", { label: "12345" }), allows(model, "Pin", { label: "123456" })]).toEqual([
      true,
      false,
    ]);
    expect(typeNamed(model, "Tag").schema.properties.name.description).toBe("Shown in `bold`.");
    expect(model.upstream.types[0].schema.properties.label).toEqual({ type: "string" });
  });

  test("replaces an inferred shape, which still gains the fields that the spec shows", () => {
    const { model } = readSpec(
      page(),
      ts("interface Tint { hue: number }") + json({ slot: "acme/tint", on: "tool", type: "Tint" }),
    );
    expect(typeNamed(model, "Tint").schema).toMatchObject({
      required: ["hue"],
      properties: { glow: { type: "boolean" } },
    });
  });

  test("places a key that the spec only names", () => {
    const { model, codes } = readSpec(
      '# A\n\n## B\n\nThere is `_meta["acme/x"]`.',
      ts("type X = string;") + json({ slot: "acme/x", on: "tool", path: ["_meta", "acme/x"], type: "X" }),
    );
    expect(model.slots).toMatchObject([{ id: 'tool _meta["acme/x"]', producer: "server", consumer: "host" }]);
    expect(codes).toEqual([]);
  });

  test("has the examples of a key that it places checked", () => {
    const { codes } = readSpec(
      `# A\n\n## B\n${json({ _meta: { "acme/x": 1 } })}`,
      ts("type X = string;") + json({ slot: "acme/x", on: "tool", path: ["_meta", "acme/x"], type: "X" }),
    );
    expect(codes).toEqual(["supplement-contradicts"]);
  });

  test("gives a method its direction, and with it the keys on that method", () => {
    const { model } = readSpec(
      `# A\n\n## B\n${json({ jsonrpc: "2.0", id: 1, method: "acme/go", params: { _meta: { "acme/x": 1 } } })}`,
      json({ operation: "acme/go", sender: "app", receiver: "host" }),
    );
    expect(model.slots).toMatchObject([{ producer: "app", consumer: "host" }]);
  });

  test("chooses the capability of an extension that it does not rename", () => {
    const { model } = readSpec(
      "# A\n\n## B\n\nHosts advertise `acme/one`. Hosts advertise `acme/two`.",
      json({ extension: "b", capability: "twoCapability" }),
    );
    expect(model.extensions[0].capability).toBe('client-capabilities extensions["acme/two"]');
  });

  test("tightens only the arms of a union that the constraint is about", () => {
    const { model } = readSpec(page("string | null"), json({ refine: "Pin.label", with: { maxLength: 5 } }));
    expect([null, "12345", "123456"].map((label) => allows(model, "Pin", { label }))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("makes alternatives exclude each other", () => {
    const { model } = readSpec(
      `# A\n\n## B\n${ts("type T = { a: 1 } | { b: 2 };")}`,
      json({ exclusive: "T", keys: ["a", "b"] }),
    );
    expect([{ a: 1 }, { b: 2 }, { a: 1, b: 2 }].map((value) => allows(model, "T", value))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("gives a carrier's type the keys that the spec adds later", () => {
    const { model } = readSpec(
      `# A\n\n## B\n${json({ type: "string", "x-acme-rows": 3 })}`,
      ts("interface Field { type: string }") + json({ carrier: "form-field", type: "Field" }),
    );
    expect([3, "3"].map((rows) => allows(model, "Field", { type: "string", "x-acme-rows": rows }))).toEqual([
      true,
      false,
    ]);
  });

  test("takes a gap's platforms from its statement", () => {
    const { model } = readSpec(
      page(),
      (cite) => `| Gap | Rests on | Doc |\n| - | - | - |\n| moving | ${cite("moved")} | Moving. |`,
    );
    expect(model.gaps).toEqual([{ name: "moving", platforms: ["web"], doc: "Moving.", extension: "pins" }]);
  });

  test.each([
    { constant: "c", value: 1, doc: "d", restsOn: "pins/nothing@abc123" },
    { shape: "Pin.tags[]", name: "Tag", restsOn: "pins/nothing@abc123" },
    { extension: "pins", restsOn: "pins/nothing@abc123" },
  ])("warns when the statement that %j rests on is gone", (directive) => {
    expect(readSpec(page(), json(directive)).diagnostics).toMatchObject([
      { code: "citation-gone", severity: "warning" },
    ]);
  });

  test.each([
    ["target-gone", { refine: "Peg.title", with: { maxLength: 5 } }],
    ["field-gone", { refine: "Pin.title", with: { maxLength: 5 } }],
    ["target-gone", { slot: "acme/pin", on: "resource" }],
    ["operation-gone", { operation: "acme/nothing" }],
    ["target-gone", { extension: "nothing" }],
    ["supplement-contradicts", { refine: "Pin.label", with: { minimum: 1 } }],
    ["supplement-contradicts", { refine: "Pin.label", with: { maxLength: 2 } }],
    ["name-taken", { shape: "Pin.tags[]", name: "Pin" }],
    ["name-taken", { slot: "acme/pin", on: "tool", name: "a b" }],
    ["bad-directive", { refine: "Pin.label", with: { maxLenght: 2 } }],
    ["bad-directive", { nonsense: true }],
    ["bad-directive", { refine: "Pin.label", with: { maxLength: 9 }, restsOn: "pins/label" }],
    ["bad-directive", { refine: "Pin.label", with: { maxLength: 9, minimum: 1 } }],
    ["bad-directive", [1, 2].map((n) => ({ slot: "acme/pin", on: "tool", doc: `Doc ${n}.` }))],
  ])("is an error, %s, for %j", (code, directive) => {
    expect(readSpec(page(), json(directive)).diagnostics).toMatchObject([{ code, severity: "error" }]);
  });

  test("is an error when it constrains a named type of another kind", () => {
    const text = page("Label") + ts("type Label = string;");
    expect(readSpec(text, json({ refine: "Pin.label", with: { minimum: 1 } })).diagnostics).toMatchObject([
      { code: "supplement-contradicts", at: { source: { file: "supplement.md" } } },
    ]);
  });

  test("is warned about once the spec says the same", () => {
    const stated = page().replace("  label:", "  /** Non-empty. */\n  label:");
    expect(readSpec(stated, json({ refine: "Pin.label", with: { minLength: 1 } })).codes).toEqual([
      "supplement-restates",
    ]);
  });
});

describe("a rules table", () => {
  const table = (restsOn) =>
    `| Rule | Summary | Rests on | Enforced by |\n| - | - | - | - |\n| short | Short. | ${restsOn} | schema, host |`;

  test("accounts for a statement, whose level and actor it takes", () => {
    const { model, codes } = readSpec(page(), (cite) => table(cite("label short")));
    expect(model.rules).toMatchObject([
      { name: "short", level: "must", actor: "server", enforcedBy: ["schema", "host"] },
    ]);
    expect(codes).toEqual([]);
  });

  test("is warned about a statement that it leaves out or that was reworded", () => {
    expect(readSpec(page(), table("")).codes).toEqual(["unaccounted-rule"]);
    const stale = (cite) => table(cite("label short").replace(/@.*/, "@000000"));
    expect(readSpec(page(), stale).codes).toEqual(["statement-reworded"]);
  });

  test("is not needed: the rule is then listed as enforced by nothing", () => {
    const { model, codes } = readSpec(page());
    expect([codes, model.rules.map(({ enforcedBy }) => enforcedBy)]).toEqual([[], [[]]]);
  });
});

describe("a limit", () => {
  const table = (value, restsOn) =>
    `| Limit | Value | Rests on | Doc |\n| - | - | - | - |\n| maxBytes | ${value} | ${restsOn} | Size. |`;
  const outcome = ({ model, codes }) => [model.limits[0].value, codes];

  test("is in bytes", () => {
    expect(outcome(readSpec(page(), (cite) => table("2 KiB", cite("at most"))))).toEqual([2048, []]);
  });

  test("follows an edit to the supplement, with a warning", () => {
    expect(outcome(readSpec(page(), (cite) => table("1 KiB", cite("at most"))))).toEqual([
      1024,
      ["limit-differs"],
    ]);
  });

  test("follows a new version of the spec, with a warning", () => {
    const before = readSpec(page()).cite("at most").split("@")[1];
    const stale = (cite) => table("2 KiB", cite("at most").replace(/@.*/, `@${before}`));
    expect(outcome(readSpec(page("string", "3 KiB"), stale))).toEqual([
      3072,
      ["statement-reworded", "limit-differs"],
    ]);
  });
});

test("a directive whose sentence is gone still applies, with a warning", () => {
  const { model, diagnostics } = readSpec(
    page(),
    json({ constant: "c", value: 1, doc: "d", restsOn: "pins/nothing@abc123" }),
  );
  expect(diagnostics).toMatchObject([{ code: "citation-gone", severity: "warning" }]);
  expect(model.constants).toMatchObject([{ name: "c", value: 1 }]);
});
