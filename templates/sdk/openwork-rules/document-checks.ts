import { type OpenWorkFinding, shown } from "./finding.js";

/** OpenWork finds a tag by a plain text search, so one in a comment or a script counts. */
function tagIn(html: string, name: string): { name: string; start: number; end: number } | undefined {
  const start = html.search(new RegExp(`<${name}[\\s>]`, "i"));
  const close = start < 0 ? -1 : html.indexOf(">", start);
  return close < 0 ? undefined : { name, start, end: close + 1 };
}

/** OpenWork puts its CSP at the start of the head, and refuses a document in which anything could come first. */
export function lintDocumentStart(subject: string, html: string): OpenWorkFinding[] {
  const refused = (message: string, fix: string): OpenWorkFinding[] => [
    {
      rule: "document-start",
      severity: "warning",
      subject,
      message: `${message} The App won't be delivered.`,
      fix,
      refusal: "invalid_resource",
    },
  ];
  const root = tagIn(html, "html");
  if (!root) return [];
  const before = html.slice(0, root.start).trim();
  if (!/^(?:<!doctype html>)?$/i.test(before)) {
    return refused(
      `${shown(before)} stands before <html>, where only <!doctype html> may.`,
      "Start with exactly <!doctype html><html><head>, and move the rest inside <head>.",
    );
  }
  const first = tagIn(html, "head") ?? tagIn(html, "body");
  const between = first ? html.slice(root.end, first.start).trim() : "";
  if (!first || !between) return [];
  return refused(
    `${shown(between)} stands between <html> and the first "<${first.name}" in the text, where only white space may.`,
    "Put <head> right after <html>, and move the rest inside it.",
  );
}
