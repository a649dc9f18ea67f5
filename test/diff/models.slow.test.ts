import { expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { diffSpecs } from "../../generator/diff/index.js";
import { linkSpec } from "../../generator/link/index.js";
import { storedModel } from "../../generator/model/stored.js";
import { readStored } from "../../generator/spec/stored.js";
import { notes } from "../cli/support/extgen.js";
import { brief, extractOf } from "./support/facts.js";

const supplement = `# Ours

\`\`\`ts
interface Cover {
  icon: MCP.Icon;
}
\`\`\`

\`\`\`json
[
  { "operation": "acme/notes/pin", "name": "pin" },
  { "refine": "NotePinParams.title", "with": { "maxLength": 40 } },
  { "constant": "border", "value": "thin", "doc": "The usual border." }
]
\`\`\`

| Limit | Value | Doc |
| --- | --- | --- |
| maxPins | 12 | Pins in one conversation. |
`;

/** The model as it is read back from a generated package. */
function modelOf(text, ours = supplement) {
  const reporter = new Reporter();
  const model = linkSpec(
    { name: "acme", extract: extractOf(text), supplements: [{ file: "ours.md", text: ours }] },
    reporter,
  );
  const read = readStored({ file: "acme.json", text: JSON.stringify(storedModel(model)) }, reporter);
  expect(reporter.diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return read;
}

test("what supplements added is no change from the document", () => {
  expect(diffSpecs(modelOf(notes), extractOf(notes))).toEqual([]);
  expect(diffSpecs(extractOf(notes), modelOf(notes))).toEqual([]);
});

test("a change in the document has one id, whatever form its versions take", () => {
  const next = notes.replace("noteId: string", "noteId?: string");
  const ids = [modelOf, extractOf].flatMap((old) =>
    [modelOf, extractOf].map((now) => diffSpecs(old(notes), now(next)).map(({ id }) => id)),
  );
  expect(ids[0]).toHaveLength(1);
  expect(new Set(ids.flat()).size).toBe(1);
});

test.each([
  ['"maxLength": 40', '"maxLength": 30', "breaking changed NotePinParams.title [app]"],
  ['"name": "pin"', '"name": "pinNote"', "breaking renamed acme/notes/pin [imports]"],
  ["| 12 |", "| 10 |", "review changed maxPins []"],
  ["maxPins", "mostPins", "breaking renamed maxPins [imports]"],
  ['"thin"', '"thick"', "review changed border []"],
  ["| maxPins | 12 | Pins in one conversation. |", "", "breaking removed maxPins [imports]"],
])("two models show a supplement's change from %s to %s", (from, to, expected) => {
  expect(brief(diffSpecs(modelOf(notes), modelOf(notes, supplement.replace(from, to))))).toEqual([expected]);
});
