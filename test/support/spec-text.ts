import { Reporter } from "../../generator/diagnostics/reporter.js";
import { extractSpec } from "../../generator/extract/index.js";
import { linkSpec } from "../../generator/link/index.js";

export const fenced = (language, text) => `\n\`\`\`${language}\n${text}\n\`\`\`\n`;
export const ts = (text) => fenced("ts", text);
export const json = (value) => fenced("json", JSON.stringify(value, null, 2));

/** Reads and links markdown held in a string. A supplement may be a function of the extract, to cite it. */
export function readSpec(text, ...supplements) {
  const reporter = new Reporter();
  const extract = extractSpec({ file: "spec.md", text }, reporter);
  const cite = (words) => {
    const { id, fingerprint } = extract.statements.find((statement) => statement.text.includes(words));
    return `${id}@${fingerprint}`;
  };
  const sources = supplements.map((supplement) => ({
    file: "supplement.md",
    text: typeof supplement === "function" ? supplement(cite) : supplement,
  }));
  const model = linkSpec({ name: "acme", extract, supplements: sources }, reporter);
  const { diagnostics } = reporter;
  return { extract, model, diagnostics, codes: diagnostics.map(({ code }) => code), cite };
}
