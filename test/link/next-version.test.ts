import { expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { extractSpec } from "../../generator/extract/index.js";
import { linkSpec } from "../../generator/link/index.js";
import { withFormerIds } from "../../generator/spec/read-document.js";
import { json, ts } from "../support/spec-text.js";

const page = ({ outer = "Boards", inner = "Pins", more = "" }) => `# Acme

| Feature | Desktop | Web |
| - | - | - |
| [${inner}](#${inner.toLowerCase()}) | Supported | Supported |

## ${outer}

### ${inner}

Servers MUST keep a label short.
${ts("interface Pin { label: string }")}
${more}`;

const extractOf = (options, previous?) =>
  withFormerIds(extractSpec({ file: "spec.md", text: page(options) }, new Reporter()), previous);

test.each([
  ["a heading is renamed", { inner: "Stickers" }],
  ["a heading with no text of its own is renamed too", { outer: "Walls", inner: "Stickers" }],
  ["a namesake appears", { more: "## Maps\n\n### Pins\n\nA map has markers." }],
])("supplements still apply when %s", (_, change) => {
  const extract = extractOf(change, extractOf({}));
  const reporter = new Reporter();
  const text = json({ extension: "pins", name: "pinning", sections: ["boards"] });
  const model = linkSpec({ name: "acme", extract, supplements: [{ file: "s.md", text }] }, reporter);
  expect(reporter.diagnostics).toEqual([]);
  expect(model.types).toMatchObject([{ name: "Pin", extension: "pinning" }]);
  // The pinned text must give the committed extract again.
  expect(extractOf(change, extract)).toEqual(extract);
});

test("a new section does not take the id of one that is gone", () => {
  const previous = extractOf({ more: "## Maps\n\nA map has markers." });
  const { sections } = extractOf({ more: "## Clocks\n\nHosts MAY show the time." }, previous);
  expect(sections.map(({ id }) => id)).toEqual(["boards", "pins", "clocks"]);
});

function linkedAfter(before, after, supplement) {
  const previous = extractOf({ more: before });
  const cite = (words) => {
    const { id, fingerprint } = previous.statements.find(({ text }) => text.includes(words));
    return `\`${id}@${fingerprint}\``;
  };
  const reporter = new Reporter();
  const supplements = [{ file: "s.md", text: supplement(cite) }];
  const model = linkSpec(
    { name: "acme", extract: extractOf({ more: after }, previous), supplements },
    reporter,
  );
  return { model, reporter, codes: reporter.diagnostics.map(({ code }) => code) };
}

test("a platform limit that is lifted keeps its name and holds nowhere", () => {
  const { model, reporter, codes } = linkedAfter(
    "- On Web: pins cannot be moved.",
    "",
    (cite) => `| Gap | Rests on | Doc |\n| - | - | - |\n| moving | ${cite("moved")} | Moving. |`,
  );
  expect([codes, reporter.failed]).toEqual([["citation-gone"], false]);
  expect(model.gaps).toEqual([{ name: "moving", platforms: [], doc: "Moving.", extension: "pins" }]);
});

test("a rule, a remark and a hover text outlive what they were about", () => {
  const { model, reporter, codes } = linkedAfter(
    "Hosts MUST sort pins by age.",
    "",
    (cite) => `See ${cite("sort")}.

| Rule | Summary | Rests on | Enforced by |
| - | - | - | - |
| sorted | Sorted. | ${cite("sort")} | host |
| short | Short. | ${cite("short")} | host |

| Target | Doc |
| - | - |
| \`Pin.age\` | In days. |`,
  );
  expect([codes, reporter.failed]).toEqual([["citation-gone", "citation-gone", "doc-unused"], false]);
  expect(model.rules[0]).toMatchObject({ name: "sorted", extension: "pins", statements: [] });
});

test("diagnostics point at what a maintainer must read", () => {
  const { reporter } = linkedAfter("Hosts MUST sort pins by age.", "Hosts SHOULD sort pins by age.", (cite) =>
    json({ refine: "Pin.title", with: { maxLength: 5 }, restsOn: cite("sort") }),
  );
  expect(reporter.diagnostics).toMatchObject([
    { fix: expect.stringMatching(/at spec\.md:\d+/) },
    { message: expect.stringContaining("it has `label`") },
  ]);
});
