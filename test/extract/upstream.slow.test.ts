import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { wireSchemas } from "../../generator/emit/wire-schemas.js";
import { bindsSomeone } from "../../generator/model/facts.js";
import { withoutProse } from "../../generator/model/stored.js";
import { packagePath } from "../../generator/package-root.js";
import { accepts } from "../../generator/schema/accepts.js";
import { refTo } from "../../generator/schema/schema.js";
import { loadBundledSpecs } from "../../generator/spec/load.js";
import { json, readSpec, ts } from "../support/spec-text.js";
import { hasUpstream, readUpstream, upstreamPath } from "../support/upstream.js";

const vendorNames = (text) =>
  new Set(text.match(/(?<![/\w])open(?:ai|work)\/[\w/]+|x-openai-\w+|com\.openai/g));

describe.skipIf(!hasUpstream)("with no supplement", () => {
  test("the current OpenAI spec gives 25 types, 3 methods and 51 bound examples, and no diagnostic", () => {
    const { extract, codes } = readSpec(readUpstream("openai/current.md"));
    expect(codes).toEqual([]);
    expect(extract.types).toHaveLength(25);
    const own = extract.operations.filter(({ core, kind }) => !core && kind !== "tool");
    expect(own.map(({ method, sender, receiver }) => [method, sender, receiver])).toEqual([
      ["openai/resources/write", "app", "host"],
      ["openai/files/open", "app", "host"],
      ["openai/elicitation/create", "server", "host"],
    ]);
    expect(extract.examples.filter(({ bindings }) => bindings.length > 0)).toHaveLength(51);
    expect(extract.slots.filter(({ key }) => key === "openai/resource")).toHaveLength(4);
  });

  test.each(["openai/current.md", "openai/previous.md", "openwork/build-an-mcp-app.md"])(
    "every vendor name in %s is a slot with both parties, or a method",
    (file) => {
      const text = readUpstream(file);
      const { extract } = readSpec(text);
      const placed = extract.slots
        .filter(({ producer, consumer }) => producer && consumer)
        .map(({ key }) => key);
      const methods = extract.operations
        .filter(({ core, kind }) => !core && kind !== "tool")
        .map(({ method }) => method);
      expect(new Set([...placed, ...methods])).toEqual(vendorNames(text));
    },
  );

  test("what is stored has no sentence, comment or example", () => {
    const { extract } = readSpec(readUpstream("openai/current.md"));
    const stored = JSON.stringify(withoutProse(extract));
    const comments = extract.types
      .flatMap(({ schema }) => schema.description ?? [])
      .filter((text) => text.includes(" "));
    const sentences = extract.statements.map(({ text }) => text).filter((text) => text.split(" ").length > 5);
    expect(
      [...comments, ...sentences].filter((text) => stored.includes(JSON.stringify(text).slice(1, -1))),
    ).toEqual([]);
    expect(stored).not.toContain("hex-bolt");
  });
});

describe.skipIf(!hasUpstream)("a later OpenAI spec", () => {
  const withSection = (text) => {
    const folder = packagePath("spec/openai/supplements");
    const supplements = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "utf8"));
    return readSpec(`${readUpstream("openai/current.md")}\n\n### More Fields\n${text}`, ...supplements);
  };

  test("with a second declaration for a key has both as arms of its type", () => {
    const { model, diagnostics } = withSection(
      ts('/** `x-openai-input` */\ninterface ColorInput { type: "color" }'),
    );
    const { schema } = model.slots.find(({ key }) => key === "x-openai-input");
    const values = [{ type: "color" }, { type: "resource", options: [] }, { type: "date" }];
    expect(values.map((value) => accepts(schema, value, wireSchemas(model)))).toEqual([true, true, false]);
    // The form type is ours, so it has to be told of the new arm.
    expect(diagnostics).toMatchObject([{ code: "variant-not-carried", severity: "warning" }]);
  });

  test("with a new kind of field gets a warning that names it", () => {
    const form = { type: "object", properties: { stay: { type: "date-range" } } };
    const { diagnostics } = withSection(ts('interface DateRangeField { type: "date-range" }') + json(form));
    expect(diagnostics).toMatchObject([
      { code: "unbound-type", message: expect.stringContaining("DateRangeField") },
    ]);
  });
});

describe.skipIf(!hasUpstream)("with the supplements", () => {
  const load = () => {
    const reporter = new Reporter();
    const files = new Map([
      ["openai", upstreamPath("openai/current.md")],
      ["openwork", upstreamPath("openwork/build-an-mcp-app.md")],
    ]);
    const specs = loadBundledSpecs(reporter, { files }).filter(({ model }) => files.has(model.name));
    return { specs, diagnostics: reporter.diagnostics };
  };

  test("nothing is unaccounted for", () => {
    const { specs, diagnostics } = load();
    expect(diagnostics).toEqual([]);
    for (const { model } of specs) {
      const accounted = model.rules.filter(({ summary }) => summary).flatMap(({ statements }) => statements);
      expect(accounted).toEqual(
        expect.arrayContaining(model.statements.filter(bindsSomeone).map(({ id }) => id)),
      );
    }
    expect(specs).toHaveLength(2);
  });

  test("the examples of a field with no vendor key fit FormField too", () => {
    const [{ model, upstream }] = load().specs;
    const fields = upstream.examples.filter(({ value }) => ["string", "array"].includes(value.type));
    expect(fields.map(({ value }) => accepts(refTo("FormField"), value, wireSchemas(model)))).toEqual([
      true,
      true,
      true,
    ]);
  });
});
