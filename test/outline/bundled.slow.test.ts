import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { emitAll } from "../../generator/emit/index.js";
import { extractSpec } from "../../generator/extract/index.js";
import { printOutline } from "../../generator/outline/print.js";
import { verifyOutline } from "../../generator/outline/verify.js";
import { bundledSpecs } from "../../generator/spec/bundled.js";
import { loadBundledSpec } from "../../generator/spec/load.js";
import { indexFile, outlineFile } from "../../generator/spec/outline-file.js";
import { isEdited, readPin, sha256Of } from "../../generator/spec/pin.js";
import { hasUpstream, readUpstream, upstreamDocuments, upstreamPath } from "../support/upstream.js";

const specs = bundledSpecs(new Reporter());

describe.each(specs)("the outline of $name", (spec) => {
  const source = { file: "spec.md", text: readFileSync(outlineFile(spec), "utf8") };

  test("is read with no warning, and reads back as itself", () => {
    const reporter = new Reporter();
    const extract = extractSpec(source, reporter);
    verifyOutline(printOutline(extract), extract, reporter);
    expect(reporter.diagnostics).toEqual([]);
  });

  describe.skipIf(!hasUpstream || isEdited(spec, readPin(spec, new Reporter()), []))(
    "and upstream's document",
    () => {
      const document = upstreamDocuments[spec.name];

      test("give the same files, byte for byte", async () => {
        expect(readPin(spec, new Reporter()).sha256).toBe(sha256Of(readUpstream(document)));
        const filesOf = async (file) =>
          Object.fromEntries(await emitAll([loadBundledSpec(spec, new Reporter(), file)]));
        const [outlined, published] = [await filesOf(), await filesOf(upstreamPath(document))];
        expect(Object.keys(outlined)).toContain(`sdk/schemas/${spec.name}.json`);
        const paths = Object.keys({ ...outlined, ...published });
        // After a change to how documents are read, `spec:update` writes the outline again.
        expect(paths.filter((path) => outlined[path] !== published[path])).toEqual([]);
      });

      test("have no sentence or comment in common, and nor has the index", () => {
        const { statements, types } = extractSpec(
          { file: document, text: readUpstream(document) },
          new Reporter(),
        );
        const said = [...statements, ...types.flatMap(({ comments = [] }) => comments)].map(
          ({ text }) => text,
        );
        const phrases = said.flatMap(
          (text) => text.replace(/`[^`]*`/g, "`").match(/(?:[a-z]+ ){4}[a-z]+/gi) ?? [],
        );
        const stored = source.text.replace(/^#.*/gm, "") + readFileSync(indexFile(spec), "utf8");
        expect(phrases.length).toBeGreaterThan(100);
        expect(phrases.filter((phrase) => stored.includes(phrase))).toEqual([]);
      });
    },
  );
});
