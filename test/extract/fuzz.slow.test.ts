import fc from "fast-check";
import { expect, test } from "vitest";
import { directReferences } from "../../generator/schema/walk.js";
import { json, readSpec, ts } from "../support/spec-text.js";

const word = fc.constantFrom(
  ...'Apps Servers Acme MAY MUST NOT set call sends to on a an or of except the host tool result list string with same params as is , : . → | `acme/a` `acme/a/b` `notifications/acme/c` `_meta["acme/k"]` `_meta["acme/k"].__proto__` `hostContext["acme/k"]` `_meta` `Pin` `Lost` `image` `true` `{}` `"a"` advertise capability'.split(
    " ",
  ),
);
const sentence = fc.array(word, { minLength: 1, maxLength: 14 }).map((words) => words.join(" "));
const name = fc.constantFrom("a", "a.b", "a?", "__proto__", "__proto__.x", "constructor");
const row = fc
  .tuple(name, sentence, sentence)
  .map((cells) => `| \`${cells[0]}\` | ${cells[1]} | ${cells[2]} |`);
const value = fc.jsonValue({ maxDepth: 2 });
const block = fc.oneof(
  sentence,
  sentence.map((text) => `- ${text}`),
  fc.constantFrom("## Pins", "### `acme/a/b`", "### `acme/a` (Host → App)", "#### Returns"),
  fc
    .array(row, { minLength: 1, maxLength: 3 })
    .map((rows) => `| Param | Type | Notes |\n|-|-|-|\n${rows.join("\n")}`),
  value.map((params) => json({ jsonrpc: "2.0", id: 1, method: "acme/a/b", params })),
  value.map((result) => json({ jsonrpc: "2.0", id: 1, result })),
  value.map((held) => json({ name: "t", inputSchema: {}, _meta: { "acme/k": held } })),
);

test("any mix of sentences, tables and examples links into a model whose references all resolve", () => {
  fc.assert(
    fc.property(fc.array(block, { maxLength: 12, size: "max" }), (blocks) => {
      const { model } = readSpec(`# Acme\n${ts("interface Pin { a: string }")}\n${blocks.join("\n\n")}`);
      const schemas = [
        ...[...model.types, ...model.slots].map(({ schema }) => schema),
        ...model.operations.flatMap(({ params, result = {} }) => [params, result]),
      ];
      const names = new Set(model.types.map((type) => type.name));
      expect(schemas.flatMap(directReferences).filter((used) => !names.has(used))).toEqual([]);
      expect(model.operations.filter(({ sender, receiver }) => sender && sender === receiver)).toEqual([]);
      expect(new Set(model.slots.map(({ id }) => id)).size).toBe(model.slots.length);
    }),
    { seed: 7, numRuns: 150 },
  );
});
