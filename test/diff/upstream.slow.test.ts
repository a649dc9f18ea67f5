import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { bumpOf } from "../../generator/diff/bump.js";
import { diffSpecs } from "../../generator/diff/index.js";
import { formatReport } from "../../generator/diff/report/index.js";
import { withoutProse } from "../../generator/model/stored.js";
import { hasUpstream, readUpstream } from "../support/upstream.js";
import { brief, extractOf } from "./support/facts.js";

const stored = (extract) => JSON.parse(JSON.stringify(withoutProse(extract)));
const onTheWire = (changes) => changes.filter(({ area }) => ["type", "slot", "operation"].includes(area));
const identities = (changes) => changes.map(({ id, severity }) => `${id} ${severity}`);

describe.skipIf(!hasUpstream)("the OpenAI spec", () => {
  let text, previous, current, changes;
  beforeAll(() => {
    text = readUpstream("openai/current.md");
    [previous, current] = [extractOf(readUpstream("openai/previous.md")), extractOf(text)];
    changes = diffSpecs(previous, current);
  });

  test("its declarations and keys change as they really did", () => {
    expect(brief(onTheWire(changes))).toEqual([
      "breaking changed SettingsGroup.items[].title [host]",
      "breaking changed MessageOptions.send [host]",
      "review changed openai/elicitation/create [server,host]",
      "compatible added ModelContextGroup []",
      "compatible added openai/mentions.searchTool []",
      'compatible deprecated tool _meta["openai/extensions"] []',
      'compatible added content-block _meta["openai/group"] []',
      'compatible added server-capabilities extensions["openai/mentions"] []',
      'compatible added params:elicitation/create _meta["openai/elicitation"] []',
    ]);
    expect(changes[1].witness).toEqual({ target: "new", send: false });
    expect(bumpOf(changes)).toBe("major");
  });

  test("its rules and support cells change as they really did", () => {
    const rules = (kind, level) =>
      changes
        .filter((one) => one.area === "rule" && one.kind === kind && one.message.includes(level))
        .flatMap(({ sentences }) => sentences.new ?? sentences.old);
    // One of the ten was there before, with the word in lower case.
    expect([...rules("added", "MUST"), ...rules("changed", "MUST")]).toHaveLength(10);
    expect(rules("removed", "SHOULD")).toHaveLength(10);
    const support = changes.filter(({ area }) => area === "support");
    expect(support.filter(({ kind }) => kind === "added")).toMatchObject([{ subject: "WebMCP" }]);
    expect(support.filter(({ kind, severity }) => kind === "removed" || severity === "breaking")).toEqual([]);
  });

  test("the markdown report is short, and shows the quiet changes without unfolding", () => {
    const report = formatReport({ old: "a", next: "b", changes }, "markdown");
    const visible = report.replace(/<details>.*?<\/details>/gs, "");
    expect(visible.split(/\s+/).length).toBeLessThan(800);
    const marks = [
      "MessageOptions.send",
      "defaults to `fullscreen`",
      "is omitted from",
      '`type: "file"`',
      "On iOS",
      "WebMCP",
    ];
    expect(marks.filter((mark) => !visible.includes(mark))).toEqual([]);
    expect(changes.filter(({ id }) => !report.includes(id))).toEqual([]);
  });

  test("a side with no text gives the same findings about the wire and support", () => {
    const ofCode = (list) => identities(list.filter(({ area }) => area !== "rule" && area !== "behaviour"));
    expect(ofCode(diffSpecs(stored(previous), current))).toEqual(ofCode(changes));
    expect(ofCode(diffSpecs(stored(previous), stored(current)))).toEqual(ofCode(changes));
  });

  test("going back mirrors it", () => {
    const back = diffSpecs(current, previous);
    const outline = (list, turn) =>
      onTheWire(list)
        .map(({ subject, kind }) => `${subject} ${turn[kind] ?? kind}`)
        .sort();
    expect(outline(back, { removed: "added" })).toEqual(outline(changes, { deprecated: "changed" }));
    expect(back.find(({ subject }) => subject === "MessageOptions.send")).toMatchObject({
      relation: "narrower",
      breaks: ["app"],
      acceptedBy: "old",
      witness: changes[1].witness,
    });
  });

  test.each([
    ["nothing", (same) => same],
    ["line ends", (same) => same.replaceAll("\n", "\r\n")],
    ["list markers", (same) => same.replace(/^( *)- /gm, "$1* ")],
    ["fences", (same) => same.replace(/^```ts$/gm, "```typescript")],
    ["table padding", (same) => same.replace(/^\|.*$/gm, (row) => row.replace(/ +/g, " "))],
    ["link targets", (same) => same.replace(/\]\(https:[^)]*\)/g, "](https://example.com/moved)")],
    ["wrapping", (same) => same.replace(/^([A-Z][\w ,]{30}\w*) (?=[a-z])/gm, "$1\n")],
    ["interfaces to aliases", (same) => same.replace(/^interface (\w+) \{/gm, "type $1 = {")],
  ])("a change of %s is no finding", (_, reformat) => {
    expect(brief(diffSpecs(stored(current), extractOf(reformat(text))))).toEqual([]);
  });

  test("the order of sections is no finding", () => {
    const [head, ...sections] = `${text}\n\n`.split(/^(?=## )/m);
    const orders = fc.shuffledSubarray(sections, { minLength: sections.length });
    for (const order of fc.sample(orders, { seed: 7, numRuns: 4 })) {
      expect(brief(diffSpecs(current, extractOf(head + order.join(""))))).toEqual([]);
    }
  });

  test.each([
    ["maxBytes: number", "maxBytes?: number", ["breaking changed ResourceWriteResult.maxBytes [app]"]],
    ["query: string;", "query: string; page: number;", ["breaking added MentionSearchParams.page [host]"]],
    ["etag?: string", "etag: string", ["breaking changed ResourceMetadata.etag [host]"]],
    ["UserResourceOptions", "UploadOptions", ["breaking renamed UserResourceOptions [imports]"]],
    ["openai/files/open", "openai/files/show", ["breaking renamed openai/files/open [app,host,imports]"]],
  ])("replacing %s with %s", (from, to, expected) => {
    expect(brief(onTheWire(diffSpecs(stored(current), extractOf(text.replaceAll(from, to)))))).toEqual(
      expected,
    );
  });

  test("no example's disappearance is breaking, unless it alone stated a capability or a key", () => {
    const examples = [...text.matchAll(/^```json\n[^`]*```$/gm)].filter(
      ([block]) => !/apabilities"/.test(block),
    );
    for (const { 0: block, index } of fc.sample(fc.constantFrom(...examples), { seed: 2, numRuns: 8 })) {
      const found = diffSpecs(current, extractOf(text.slice(0, index) + text.slice(index + block.length)));
      expect(brief(found.filter(({ severity }) => severity === "breaking"))).toEqual([]);
    }
  });
});

describe.skipIf(!hasUpstream)("other documents", () => {
  test("a changed limit on OpenWork's page is found from its extract", () => {
    const text = readUpstream("openwork/build-an-mcp-app.md");
    const changes = diffSpecs(stored(extractOf(text)), extractOf(text.replace("768 KiB", "512 KiB")));
    expect(changes).toMatchObject([
      { severity: "review", message: expect.stringMatching(/768 KiB.*512 KiB/) },
    ]);
  });

  test("the draft of MCP Apps adds host capabilities and breaks nothing", () => {
    const [stable, draft] = ["2026-01-26", "draft"].map((name) =>
      extractOf(readUpstream(`mcp-apps/${name}.mdx`)),
    );
    const found = brief(diffSpecs(stable, draft));
    expect(found).toContain("compatible added HostCapabilities.downloadFile []");
    expect(found).toContain("compatible added HostCapabilities.sampling []");
    expect(found.filter((line) => line.startsWith("breaking"))).toEqual([]);
  });
});
