import { describe, expect, it } from "vitest";
import { readProse } from "../markdown/support.js";

const idsOf = (text) => readProse(text).sections.map(({ id }) => id);

describe("outlineOf", () => {
  it("takes the single top heading for the title, and several for sections", () => {
    expect(readProse("# One\n## Two")).toMatchObject({ title: "One", sections: [{ id: "two" }] });
    expect(idsOf("# One\n# Two")).toEqual(["one", "two"]);
  });

  it.each([
    "Schema",
    "SCHEMAS",
    "Example 2",
    "Behaviour details:",
    "Capability Advertisement",
    "Host behavior",
    "2.1 Types",
  ])("folds %s into its parent", (heading) => {
    const { outline } = readProse(`# T\n## Timers\n### ${heading}\nWords.\n#### Pausing`);
    expect(outline.placed).toMatchObject([{ section: "timers", heading }]);
    expect(outline.sections).toMatchObject([{ id: "timers" }, { id: "pausing", parent: "timers" }]);
  });

  it.each(["Server Capabilities", "Search Parameters", "`params`", "Extended Number Schema"])(
    "keeps %s as a topic",
    (heading) => {
      expect(idsOf(`# T\n## ${heading}`)).toHaveLength(1);
    },
  );

  it("names namesakes by their parents, in whichever order they come", () => {
    const [a, b] = ["## 1. Timers\n### Labels\n", "## 2. Badges\n### Labels\n"];
    expect(idsOf(a + b)).toEqual(["timers", "timers/labels", "badges", "badges/labels"]);
    expect(idsOf(b + a).sort()).toEqual(idsOf(a + b).sort());
  });

  it("follows numbered, generic and encoded anchors", () => {
    const { outline } = readProse("## A\n### Labels\n## Thé\n### Schema\n### Labels");
    const anchors = ["labels-1", "#schema", "Th%C3%A9", "%", "constructor"];
    expect(anchors.map((anchor) => outline.sectionOfAnchor(anchor))).toEqual([
      "thé/labels",
      "thé",
      "thé",
      undefined,
      undefined,
    ]);
  });
});
