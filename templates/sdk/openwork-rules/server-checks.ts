import * as limits from "../openwork/limits.js";
import { type OpenWorkFinding, utf8Length, withCommas } from "./finding.js";

/** `kind` is how the server was reached: `"http"`, or anything else for a local one. */
export function lintTransport(kind: string): OpenWorkFinding[] {
  if (kind === "http") return [];
  return [
    {
      rule: "http-transport",
      severity: "note",
      subject: "server",
      message: `OpenWork connects over Streamable HTTP only. This server (${kind}) stands in for that.`,
      fix: "Serve it over HTTP(S) before you add it to OpenWork.",
    },
  ];
}

/** Checks the size of a whole `tools/list`. */
export function lintCatalogue({ tools, pages }: { tools: number; pages: number }): OpenWorkFinding[] {
  if (tools <= limits.maxTools && pages <= limits.maxToolPages) return [];
  return [
    {
      rule: "catalogue-size",
      severity: "warning",
      subject: "server",
      message: `tools/list has ${withCommas(tools)} tools on ${withCommas(pages)} pages, and OpenWork reads at most ${withCommas(limits.maxTools)} on ${limits.maxToolPages}.`,
      fix: "List fewer tools, or more of them on each page.",
      refusal: "tool_catalog_too_large",
    },
  ];
}

const mostBytesPerUnit = 3;

/** Checks the size of a tool's result on its way to an App. */
export function lintResult(toolName: string, result: object): OpenWorkFinding[] {
  const json = JSON.stringify(result);
  if (json.length * mostBytesPerUnit <= limits.maxResultBytes) return [];
  const bytes = utf8Length(json);
  if (bytes <= limits.maxResultBytes) return [];
  return [
    {
      rule: "result-size",
      severity: "warning",
      subject: toolName,
      message: `The result has ${withCommas(bytes)} bytes of JSON, and the limit is ${withCommas(limits.maxResultBytes)}. The tool has run by then.`,
      fix: "Return the data in pages.",
      refusal: "result_too_large",
    },
  ];
}
