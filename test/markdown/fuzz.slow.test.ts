import fc from "fast-check";
import { expect, it } from "vitest";
import { readProse, sample } from "./support.js";

const starts = ",,,, ,  ,    ,\t,- ,  - ,    - ,1. ,2. ,> ,> - ,# ,### ".split(",");
const bodies = [
  ",,,,Hosts MUST wait.,On Web:,`a`,MAY go,Deprecated:,__proto__,4 KiB,\uFFFC",
  "| a | Web |,| - | - |,| constructor | Supported |,===,---,[a] *b,c* [d](#e),<b>,<Step>",
  "```ts\ntype A = 1;\n```,<!-- a -->",
].flatMap((group) => group.split(","));
const line = fc.tuple(fc.constantFrom(...starts), fc.constantFrom(...bodies)).map((parts) => parts.join(""));
const document = fc.array(line, { maxLength: 24, size: "max" }).map((lines) => lines.join("\n"));

const damaged = fc
  .array(fc.tuple(fc.nat(sample.length), fc.nat(40), fc.oneof(fc.string({ unit: "binary" }), line)), {
    maxLength: 6,
  })
  .map((edits) =>
    edits.reduce((text, [at, cut, insert]) => text.slice(0, at) + insert + text.slice(at + cut), sample),
  );

it("gives any text statements that can be cited and found", () => {
  const property = fc.property(fc.oneof(document, damaged), (text) => {
    const { statements, sections } = readProse(text);
    const sectionIds = ["", ...sections.map(({ id }) => id)];
    expect(new Set(sectionIds).size).toBe(sectionIds.length);
    expect(new Set(statements.map(({ id }) => id)).size).toBe(statements.length);
    for (const { id, fingerprint, section, at } of statements) {
      expect(`${id}@${fingerprint}`).toMatch(/^[^\s`,@|]+@[\da-f]{6}$/);
      expect(sectionIds).toContain(section);
      expect(text.split(/\r\n?|\n/)[at.line - 1].trim()).not.toBe("");
    }
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
