/** Mends the slips that specs make in TypeScript which nobody compiles. Every line keeps its number. */

/** One kind of slip, and the text without it. `errors` are the offsets of the text's syntax errors. */
interface Repair {
  slip: string;
  apply(text: string, errors: readonly number[]): string;
}

const commentOrString = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"[^"\n]*"|'[^'\n]*'|`[^`]*`/;

/** Replaces what `pattern` matches in code, and leaves comments and strings as they are. */
function replaceInCode(text: string, pattern: RegExp, by: (match: string, offset: number) => string): string {
  const either = new RegExp(`(${commentOrString.source})|${pattern.source}`, "g");
  return text.replace(either, (match, kept: string | undefined, offset: number) => kept ?? by(match, offset));
}

export const blank = (text: string): string => text.replace(/[^\n]/g, " ");

/** In place of a type an ellipsis is any value. Among members it is more members, which open objects allow. */
function withoutEllipses(text: string): string {
  const ellipsis = /(?:\.\.\.|…)(?![\w$.]*[[<(])(?:[\w$. ]*(?:[,;]|(?=[\n}])))?/;
  return replaceInCode(text, ellipsis, (match, offset) => {
    const before = text.slice(Math.max(0, offset - 200), offset).trimEnd();
    const separator = /[,;]$/.exec(match)?.[0] ?? "";
    if (/[|&:=<]$/.test(before)) return `any${separator}`;
    if (/^\s*\]/.test(text.slice(offset + match.length, offset + 200))) return "...any[]";
    return blank(match);
  });
}

const memberStart = /(?:[\w$]+|"[^"\n]*"|'[^'\n]*')(?:\??:|\s*[=,}])/y;

function withSeparators(text: string, errors: readonly number[]): string {
  const gaps = [...new Set(errors)].filter((offset) => {
    memberStart.lastIndex = offset;
    return memberStart.test(text);
  });
  return [0, ...gaps].map((start, index) => text.slice(start, gaps[index])).join(",");
}

const repairs: Repair[] = [
  {
    slip: "the + and - of a diff",
    apply: (text) => text.replace(/^(?:\+|-(?!\d).*)/gm, blank),
  },
  {
    slip: "curly quotes",
    apply: (text) =>
      replaceInCode(text, /[“”„"][^“”"\n]*[“”"]|[‘’'][^‘’'\n]*[‘’']/, (match) =>
        JSON.stringify(match.slice(1, -1)),
      ),
  },
  { slip: "an ellipsis", apply: withoutEllipses },
  { slip: "a missing comma", apply: withSeparators },
];

interface Parsed {
  text: string;
  errors: readonly { offset: number }[];
}

/** Makes each repair in turn while errors remain. A comma stays only if it cures one. */
export function repaired<T extends Parsed>(
  written: T,
  parse: (text: string) => T | undefined,
): { parsed: T; slips: string[] } {
  let parsed = written;
  const slips: string[] = [];
  for (const repair of repairs) {
    const offsets = parsed.errors.map(({ offset }) => offset);
    if (offsets.length === 0) break;
    const text = repair.apply(parsed.text, offsets);
    const next = text === parsed.text ? undefined : parse(text);
    if (!next || (repair.apply === withSeparators && next.errors.length >= offsets.length)) continue;
    parsed = next;
    slips.push(repair.slip);
  }
  return { parsed, slips };
}
