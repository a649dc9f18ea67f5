/** What a document holds besides markdown: front matter, comments, HTML and MDX. */

/** Something that runs from a line that matches `opens` to one that holds `closer`, and is not read. */
export interface Hidden {
  opens: RegExp;
  closer: string;
  /** Set when it may hold facts, so that skipping it deserves a warning. */
  tag?: string;
}

export const hiddenConstructs: readonly Hidden[] = [
  { opens: /^\s*<!--/, closer: "-->" },
  { opens: /^\s*\{\/\*/, closer: "*/}" },
  { opens: /^\s*<script[\s>]/, closer: "</script>" },
  { opens: /^\s*<style[\s>]/, closer: "</style>" },
  { opens: /^\s*<table[\s>]/, closer: "</table>", tag: "table" },
  { opens: /^\s*<pre[\s>]/, closer: "</pre>", tag: "pre" },
];

/** How many lines of YAML or TOML open the document. */
export function frontMatterLength(lines: readonly string[]): number {
  const start = lines.findIndex((line) => line.trim());
  const marker = lines[start]?.trimEnd();
  if (marker !== "---" && marker !== "+++") return 0;
  const end = lines.findIndex((line, index) => index > start && [marker, "..."].includes(line.trimEnd()));
  const first = lines.slice(start + 1, Math.max(end, 0)).find((line) => line.trim() && !line.startsWith("#"));
  return first === undefined || /^["']?[\w$.-]+["']?\s*[:=]|^\[/.test(first) ? end + 1 : 0;
}

export const isModuleSyntax = (line: string): boolean =>
  /^(?:import (?:[{*"']|\w+(?:,| from ["']))|export (?:const|default|function|\{))/.test(line);

const tag = /<\/?[A-Za-z][\w.-]*(?:\s(?:"[^"]*"|'[^']*'|=>|=(?!>)|[^<>"'=])*)?\/?>/g;
const longestTag = { lines: 24, characters: 4_096 };

/** How many lines from `start` hold nothing but tags, or a `:::note` marker. */
export function tagLinesAt(lines: readonly string[], start: number): number {
  const first = lines[start]?.trimStart() ?? "";
  if (/^:{3,}(?: ?\w+(?:\[.*\])?)?\s*$/.test(first)) return 1;
  if (!first.startsWith("<")) return 0;
  let text = "";
  for (const [index, line] of lines.slice(start, start + longestTag.lines).entries()) {
    text += `${line}\n`;
    if (text.length > longestTag.characters || !line.trim()) return 0;
    if (!line.trimEnd().endsWith(">")) continue;
    const rest = text.replace(tag, "").trim();
    if (!rest) return index + 1;
    if (!rest.startsWith("<")) return 0;
  }
  return 0;
}

export const anchorsIn = (html: string): string[] =>
  [...html.matchAll(/\s(?:id|name)=["']?([^\s"'>]+)/g)].map(([, anchor = ""]) => anchor);

/** The line as markdown would have it: plain spaces, a one-line HTML heading with hashes, and no embedded image data. */
export function asMarkdown(typed: string): string {
  // After `#` or a bullet, a no-break space would turn the line into plain text.
  const line = typed.replace(/[\u00A0\u202F]/g, " ");
  const short = line.length > 1_024 ? line.replace(/;base64,[\w+/=]+/g, ";base64,") : line;
  const depth = /^\s*<h([1-6])[\s>]/.exec(short)?.[1];
  return depth && short.includes(`</h${depth}>`) ? `${"#".repeat(Number(depth))} ${short.trim()}` : short;
}
