import * as constants from "../openwork/constants.js";
import * as limits from "../openwork/limits.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import { type OpenWorkFinding, shown } from "./finding.js";

const originPattern = /^(https?):\/\/((?:\*\.)?[\p{L}\p{N}_.-]+|\*|\[[\da-f:.]+\])(?::(\d{1,5}))?\/?$/iu;
const loopbackPattern = /^(?:localhost|127\.0\.0\.1|\[::1\])$/i;
const highestPort = 65_535;

function kindOfOrigin(entry: unknown): "https" | "loopback" | "bad" {
  const [, scheme, host = "", port = "0"] = (typeof entry === "string" && originPattern.exec(entry)) || [];
  if (scheme === undefined || Number(port) > highestPort) return "bad";
  if (scheme.toLowerCase() === "https") return "https";
  return loopbackPattern.test(host) ? "loopback" : "bad";
}

const refused = (subject: string, message: string, fix: string): OpenWorkFinding => ({
  rule: "csp-origins",
  severity: "error",
  subject,
  message,
  fix,
  refusal: "invalid_resource_csp",
});

function lintOrigin(subject: string, place: string, entry: unknown): OpenWorkFinding[] {
  const message = `${place} has ${shown(entry)}, which is not an HTTPS origin.`;
  const fix = "Write it as https://host or https://host:port, with no path, query or credentials.";
  switch (kindOfOrigin(entry)) {
    case "https":
      return [];
    case "loopback":
      return [
        {
          rule: "csp-origins",
          severity: "warning",
          subject,
          message: `${message} OpenWork lets loopback through, but documents only HTTPS.`,
          fix: "Remove it before you ship.",
        },
      ];
    case "bad":
      return [refused(subject, message, fix)];
  }
}

function lintList(subject: string, place: string, list: unknown): OpenWorkFinding[] {
  if (list === undefined) return [];
  if (!Array.isArray(list))
    return [refused(subject, `${place} is ${shown(list)}, not a list.`, "List the origins in an array.")];
  if (list.length <= limits.maxCspOrigins) return list.flatMap((entry) => lintOrigin(subject, place, entry));
  const message = `${place} has ${list.length} entries, and the limit is ${limits.maxCspOrigins}.`;
  const fix = "Remove duplicates, which count, or cover subdomains with one wildcard.";
  return [{ ...refused(subject, message, fix), rule: "csp-count" }];
}

/** Checks the `_meta.ui.csp` of the resource at `uri`. */
export function lintCsp(uri: string, csp: unknown): OpenWorkFinding[] {
  if (csp === undefined) return [];
  if (csp === null) {
    const message = "_meta.ui.csp is null. OpenWork takes that for no CSP, but documents only an object.";
    return [{ rule: "csp-origins", severity: "warning", subject: uri, message, fix: "Leave it out." }];
  }
  if (!isRecord(csp)) {
    return [
      refused(uri, `_meta.ui.csp is ${shown(csp)}, not an object.`, "Give it lists such as connectDomains."),
    ];
  }
  return constants.cspLists.flatMap((name) => lintList(uri, `_meta.ui.csp.${name}`, valueAt(csp, [name])));
}
