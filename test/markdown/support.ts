import { readFileSync } from "node:fs";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { outlineOf } from "../../generator/extract/outline.js";
import { readStatements } from "../../generator/extract/statements.js";
import { readTables } from "../../generator/extract/tables.js";
import { parseMarkdown } from "../../generator/markdown/parse.js";

export const sample = readFileSync(new URL("sample.md", import.meta.url), "utf8");

export function parse(text) {
  const reporter = new Reporter();
  const blocks = parseMarkdown({ file: "spec.md", text }, reporter);
  return { blocks, reporter };
}

/** All that the prose of a document gives, with no types or slots. */
export function readProse(text) {
  const { blocks, reporter } = parse(text);
  const outline = outlineOf(blocks);
  const tables = readTables(outline, reporter);
  const statements = readStatements(outline, tables);
  const { title, sections } = outline;
  const problems = reporter.diagnostics.map(({ code, at }) => `${code}:${at?.line}`);
  const rest = { types: [], operations: [], slots: [], examples: [] };
  return { title, sections, tables, statements, ...rest, outline, problems };
}

const fence = /(^```\w*\n[\s\S]*?^```$)/m;
const inProse = (edit) => (text) =>
  text
    .split(fence)
    .map((part, index) => (index % 2 ? part : edit(part)))
    .join("");
const inFences = (edit) => (text) =>
  text
    .split(fence)
    .map((part, index) => (index % 2 ? edit(part) : part))
    .join("");
const indented = (text, by) => text.replace(/^(?=.)/gm, " ".repeat(by));

function withReferenceLinks(text) {
  const targets = [];
  const body = inProse((part) =>
    part.replace(/\]\(([^)\s]+)\)/g, (_, target) => `][Link ${targets.push(target)}]`),
  )(text);
  return `${body}\n\n${targets.map((target, index) => `[link ${index + 1}]: ${target}`).join("\n")}\n`;
}

/** Ways to write a document again with no change of meaning. */
export const rewritings = {
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  "carriage returns": (text) => text.replaceAll("\n", "\r"),
  "a byte order mark": (text) => `\uFEFF${text}`,
  "YAML front matter": (text) => `---\n# generated\ntitle: Draft\ntags:\n  - a\n---\n${text}`,
  "TOML front matter": (text) => `+++\ntitle = "Draft"\n+++\n\n${text}`,
  "no final newline": (text) => text.trimEnd(),
  "trailing spaces": (text) => text.replaceAll("\n", "  \n"),
  "extra blank lines": inProse((part) => part.replaceAll("\n\n", "\n\n\n\n")),
  "no-break spaces after markers": inProse((part) => part.replace(/^(#+|-) /gm, "$1\u00A0")),
  "tilde fences": (text) => text.replace(/^```/gm, "~~~"),
  "longer fences": (text) => text.replace(/^```/gm, "`````"),
  "fences indented by 2": inFences((part) => indented(part, 2)),
  "fences indented by 4": inFences((part) => indented(part, 4)),
  "other language names": (text) =>
    text.replace(/^```ts$/gm, "```TypeScript").replace(/^```json$/gm, "```jsonc"),
  "fence attributes": (text) =>
    text.replace(/^```ts$/gm, '```ts title="a.ts" {1}').replace(/^```json$/gm, "``` json{2}"),
  "MDX components": inFences(
    (part) => `<Steps>\n  <Step\n    title="a > b"\n  >\n${indented(part, 4)}\n  </Step>\n</Steps>`,
  ),
  "one component around it all": (text) => `<Page>\n${indented(text, 6)}\n</Page>\n`,
  "MDX imports and comments": (text) =>
    `import { Note } from "./note.mdx";\n\n${text.replace(/^## /gm, "{/* Hosts MUST\nnot read this. */}\n\n## ")}`,
  "HTML comments": (text) => text.replace(/^## /gm, "<!--\n\n```ts\ntype Gone = 1;\n```\n-->\n## "),
  "details elements": inFences((part) => `<details>\n${part}\n</details>`),
  "setext headings": inProse((part) => part.replace(/^# (.*)/gm, "$1\n===").replace(/^## (.*)/gm, "$1\n---")),
  "closed headings": inProse((part) => part.replace(/^(#+) (.*)/gm, "$1 $2 $1")),
  "HTML headings": inProse((part) => part.replace(/^## (.*)/gm, "<h2>$1</h2>")),
  "HTML anchors": inProse((part) => part.replace(/^## /gm, '<a id="top"></a>\n## <a name="here"></a>')),
  "unpadded tables": inProse((part) => part.replace(/^\|.*/gm, (row) => row.replace(/ *\| */g, "|"))),
  "tables with no outer bars": inProse((part) => part.replace(/^\| (?!- )(.*?) *\|$/gm, "$1")),
  "bold keywords": inProse((part) =>
    part.replace(/\b(MUST|SHOULD|MAY)\b/g, "**$1**").replace(/\bNOT\b/g, "_NOT_"),
  ),
  "other bullets": inProse((part) => part.replace(/^( *)[-*] /gm, "$1+ ")),
  "tabs in lists": inProse((part) =>
    part.replace(/^(?: {2})+(?=- )/gm, (indent) => "\t".repeat(indent.length / 2)),
  ),
  "loose lists": inProse((part) => part.replace(/\n(?= *- )/g, "\n\n")),
  "wrapped lines": inProse((part) => part.replace(/^([A-Z][^`\n]*?[a-z]) (?=[a-z]+ )/gm, "$1\n")),
  "no-break spaces": inProse((part) => part.replace(/(?<=\d) (?=[a-zK])/g, "\u00A0")),
  "reference links": withReferenceLinks,
};
