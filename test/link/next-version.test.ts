import { expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { linkSpec } from "../../generator/link/index.js";
import { extractAfter } from "../../generator/spec/read-document.js";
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
  extractAfter(previous, { file: "spec.md", text: page(options) }, new Reporter());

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
