import type { Support } from "../../model/facts.js";

/** In order, since "not yet supported" and "partly supported" hold the word "supported". */
const phrases: [RegExp, Support][] = [
  [/^(?:planned|coming(?: soon)?|soon|upcoming|in (?:progress|development)|on the roadmap)\b/, "planned"],
  [
    /^(?:not (?:yet |currently )?(?:supported|available|planned|implemented)|no longer|no support|unsupported|unavailable|removed)\b/,
    "unsupported",
  ],
  [/^(?:partial(?:ly)?|partly|limited|beta|alpha|(?:in )?preview|experimental|deprecated)\b/, "partial"],
  [/^(?:(?:fully |generally )?(?:supported|available)|full support)\b/, "supported"],
];

/** These could as well answer "Required?", so they count only in a table that is about support. */
const marks: [RegExp, Support][] = [
  [/^(?:🚧|🔜|⏳|not yet$)/u, "planned"],
  [/^(?:[❌✗✘✖🚫⛔]|(?:no|none|n\/a)\b|[-–—]$)/u, "unsupported"],
  [/^[⚠🟡]/u, "partial"],
  [/^(?:[✅✓✔☑]|(?:yes|full|ga)\b)/u, "supported"],
];

/** What a cell says. "Supported" with anything after it, such as an asterisk or a remark, is partial. */
export function supportOf(cell: string, aboutSupport: boolean): Support | undefined {
  const text = cell.toLowerCase().replaceAll("\uFE0F", "");
  const words = text.replace(/^\p{So}+ ?(?=\p{L})/u, "").replace(/^yes$/, aboutSupport ? "supported" : "");
  const read = (patterns: typeof phrases, subject: string): Support | undefined => {
    const [pattern, support] = patterns.find(([candidate]) => candidate.test(subject)) ?? [];
    const remark = pattern && /[^\s.✅✓✔]/u.test(subject.replace(pattern, ""));
    return support === "supported" && remark ? "partial" : support;
  };
  return read(phrases, words) ?? (aboutSupport ? read(marks, text) : undefined);
}
