import { describeIssues, pathText, valueAt } from "@extgen/sdk/internal";

function issueFrom(dumped: unknown) {
  const [path, message] = [valueAt(dumped, ["path"]), valueAt(dumped, ["message"])];
  if (!Array.isArray(path) || typeof message !== "string") throw new TypeError("Not an issue.");
  const expected = message.replace(/^Invalid input: /, "");
  return { path, expected, message: path.length > 0 ? `${pathText(path)}: ${expected}` : expected };
}

/** The official packages put zod's issues into a message as a dump of JSON. This gives them as one line. */
export function readable(message: string): string {
  const start = message.indexOf("[\n");
  if (start < 0) return message;
  try {
    const dumped: unknown[] = JSON.parse(message.slice(start));
    return message.slice(0, start) + describeIssues(dumped.map(issueFrom));
  } catch {
    return message;
  }
}
