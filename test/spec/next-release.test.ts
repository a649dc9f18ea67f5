import { describe, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { bundledSpecs } from "../../generator/spec/bundled.js";
import { diffUpdate } from "../../generator/spec/diff-update.js";
import { loadBundledSpec } from "../../generator/spec/load.js";
import { readSpecFile } from "../../generator/spec/outline-file.js";
import { projectWith } from "../support/project.js";
import { scratch } from "../support/scratch.js";

function edited(edits) {
  const reporter = new Reporter();
  const spec = bundledSpecs(reporter, projectWith(scratch(), edits)).find(({ name }) => name === "openai");
  const model = loadBundledSpec(spec, reporter)?.model;
  return {
    model,
    found: reporter.diagnostics.map(({ severity, code, message }) => `${severity} ${code}: ${message}`),
  };
}

describe("the OpenAI supplements", () => {
  test("let a renamed field through to the build, and warn", () => {
    const rename = (text) => text.replaceAll("ifMatch", "ifVersion");
    const { model, found } = edited({ "openai/spec.md": rename, "openai/statements.json": rename });
    expect(JSON.stringify(model.types)).toContain('"ifVersion"');
    expect(found).toEqual([
      expect.stringMatching(/^warning citation-gone/),
      expect.stringMatching(/^warning doc-unused/),
    ]);
  });

  test("stop at a renamed type that they build on, and don't loosen a validator", () => {
    const { model, found } = edited({
      "openai/spec.md": (text) => text.replaceAll("ResourceInput", "PickerInput"),
    });
    expect(model).toBeUndefined();
    expect(found).toContainEqual(expect.stringMatching(/^error missing-type.*ResourceInput/));
  });

  test("turn a widening that they undo into a change to review, and no other", () => {
    const widen = (text) =>
      text
        .replace(/(interface FileOpenParams {\n).*@format absolute-path.*\n/, "$1")
        .replace("maxBytes: number", "maxBytes: number | null");
    const [old, next] = [{}, { "openai/spec.md": widen }].map((edits) =>
      bundledSpecs(new Reporter(), projectWith(scratch(), edits)).find(({ name }) => name === "openai"),
    );
    const changes = diffUpdate(old, readSpecFile(old, new Reporter()), readSpecFile(next, new Reporter()));
    expect(changes.map(({ subject, severity }) => [subject, severity])).toEqual([
      ["ResourceWriteResult.maxBytes", "breaking"],
      ["FileOpenParams.path", "review"],
    ]);
  });

  test("name a new kind of input that their forms refuse", () => {
    const { found } = edited({
      "openai/spec.md": (text) =>
        text
          .replace("| `ResourceInput` |", "| `ResourceInput \\| ColorInput` |")
          .replace("interface UserResourceOptions", 'interface ColorInput { type: "color" }\n$&'),
    });
    expect(found).toEqual([expect.stringMatching(/^warning variant-not-carried.*`ColorInput`.*`FormField`/)]);
  });
});
