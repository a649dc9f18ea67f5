import fc from "fast-check";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { expect, test } from "vitest";
import { formatReport } from "../../generator/diff/report/index.js";
import { inline } from "../../generator/text/markdown.js";
import { code } from "../../generator/text/wording.js";

const parser = unified().use(remarkParse).use(remarkGfm);
const nodesOf = (node) => [node, ...(node.children ?? []).flatMap(nodesOf)];
const nodesIn = (markdown) => nodesOf(parser.parse(markdown));

const markup = "` `` * ** _ ~~ [a](b) ![a](b) <b> </details> <!-- &amp; | \\ $ # --- [^1] :smile: a ,".split(
  " ",
);
const links = ["@team", "#12", "https://a.example", "www.a.example", "a@b.cd"];
const controls = ["::error::", "##[error]", "%0A", "\n", "\r", "\u001b[2J", "\u009b", "\u202e", "\u2028"];
const pieces = [...markup, ...links, ...controls, " ", "# ", "- ", "1. ", "> "];
const hostile = fc
  .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 8 })
  .map((list) => list.join(""));
function check(body) {
  const property = fc.property(hostile, (text) => {
    body(text);
  });
  fc.assert(property, { seed: 3, numRuns: 100 });
}

function reportOf(text, more = 0) {
  const at = { source: { file: text, text: "" }, line: 3, column: 1 };
  const shared = {
    kind: "changed",
    subject: text,
    breaks: ["host"],
    message: text,
    section: text,
    details: [text],
    at,
  };
  const witnessed = { witness: { [text]: text }, witnessOf: text, acceptedBy: "new" };
  const changes = [
    { ...shared, ...witnessed, id: "a", area: "type", severity: "breaking" },
    { ...shared, id: "b", area: "rule", severity: "review", sentences: { old: [text], new: [text] } },
    ...[...Array(more).keys()].map((at) => ({
      ...shared,
      id: `m${at}`,
      area: at % 2 ? "rule" : "behaviour",
      kind: at % 4 === 1 ? "removed" : "added",
      severity: "review",
      sentences: { new: [`${text} by default`] },
    })),
    { ...shared, id: "c", area: "support", severity: "compatible" },
  ];
  return {
    old: text,
    next: text,
    changes,
    waivers: new Map([
      ["c", text],
      [text + "?", text],
    ]),
  };
}

test("in markdown, a line stays the same text", () =>
  check((text) => {
    const nodes = nodesIn(`${inline(`${text.replaceAll("`", "")} x`)}`).slice(2);
    expect(nodes.filter(({ type }) => type !== "text" && type !== "inlineCode")).toEqual([]);
    const visible = (line) => line.replace(/[\s\p{Cc}\p{Bidi_Control}]/gu, "");
    expect(visible(nodes.map((node) => node.value).join(""))).toBe(visible(`${text.replaceAll("`", "")}x`));
  }));

test("in markdown, code stays the same code", () =>
  check((text) => {
    const value = `x${text.replace(/[\p{Cc}\p{Bidi_Control}\u2028#]/gu, "")}`;
    expect(nodesIn(inline(code(value))).slice(2)).toMatchObject([{ type: "inlineCode", value }]);
  }));

test("no text adds structure, links or mentions to a markdown report", () => {
  const structure = (text) =>
    nodesIn(formatReport(reportOf(text, 6), "markdown")).flatMap(({ type, value }) => {
      if (type === "text") return /@\w|#\d/.test(value) ? value : [];
      return type === "inlineCode" ? [] : type === "html" ? value : type;
    });
  const harmless = structure("x");
  check((text) => expect(structure(`${text} x`)).toEqual(harmless));
});

test("no text adds a workflow command or a property to one", () =>
  check((text) => {
    const lines = formatReport(reportOf(text), "github").split(/[\r\n]/);
    expect(
      lines.slice(0, -1).map((line) => /^::(\w+) (?:file=[^:,]*,line=3,)?title=[^:,]*::/.exec(line)?.[1]),
    ).toEqual(["error", "error", "warning", "notice"]);
    expect(lines.join()).not.toContain("##[");
  }));

test.each(["text", "markdown", "json", "github"])("no text controls a terminal or a log in %s", (format) =>
  check((text) => {
    const printed = formatReport(reportOf(text), format).replace(/\p{Cc}\[\d+m/gu, "");
    expect(printed.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    if (format !== "github") expect(printed).not.toMatch(/^\s*::|##\[/m);
  }),
);

test("JSON keeps the text exactly", () =>
  check((text) => {
    const { changes } = JSON.parse(formatReport(reportOf(text), "json"));
    expect(changes[0]).toMatchObject({
      message: text,
      witness: { [text]: text },
      at: { file: text, line: 3 },
    });
  }));

test("a long markdown report fits a comment, keeps the worst and counts the rest", () => {
  const [breaking, review] = reportOf("Some words that fill a line").changes;
  const changes = [breaking, ...Array.from({ length: 2000 }, (_, at) => ({ ...review, id: `r${at}` }))];
  const markdown = formatReport({ old: "a", next: "b", changes }, "markdown");
  expect(markdown.length).toBeLessThan(65_536);
  expect(markdown).toContain("### Breaking (1)");
  const shown = markdown.match(/<sub>r\d+<\/sub>/g).length;
  expect(markdown).toContain(`${2000 - shown} more changes`);
});

test("a long markdown report shows a small edit or a swap without unfolding, and folds a rewording", () => {
  const edits = [
    ["Each call replaces the earlier context.", "Each call appends to the earlier context."],
    ["Ticks go from the tile over to the tab.", "Ticks go from the tab over to the tile."],
    ...Array(5).fill(["Badges give tabs a dash of colour.", "With badges, tabs get a dash of colour too."]),
  ];
  const changes = edits.map(([old, next], index) => ({
    ...reportOf(`Part ${index}`).changes[1],
    area: "behaviour",
    sentences: { old: [old], new: [next] },
  }));
  const [visible] = formatReport({ old: "a", next: "b", changes }, "markdown").split("<details>");
  expect(visible).toContain("Each call appends to the earlier context. (Was: replaces)");
  expect(visible).toContain("from the tab over to the tile");
  expect(visible).not.toContain("dash of colour");
});
