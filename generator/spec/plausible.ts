import type { Extract } from "../model/facts.js";

export const isHtmlPage = (text: string): boolean =>
  /^\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html|head|body)[\s>]/i.test(text.slice(0, 1024));

const sizeOf = ({ sections, types, statements }: Extract) =>
  sections.length + types.length + statements.length;

/** Why `next` is more likely an error message, a fragment or another document than a new version. */
export function doubtAbout(next: Extract, previous: Extract | undefined): string | undefined {
  if (!previous) return undefined;
  if (sizeOf(next) * 2 < sizeOf(previous)) return "it says less than half as much as the pinned version";
  const known = new Set([...previous.sections, ...previous.statements].map((fact) => fact.id));
  const related =
    known.size === 0 || [...next.sections, ...next.statements].some((fact) => known.has(fact.id));
  return related ? undefined : "it has no section or statement in common with the pinned version";
}
