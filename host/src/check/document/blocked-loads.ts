import type { Finding } from "@extgen/sdk/internal";
import { type Directives, listFor, policyAllows } from "../../core/csp.js";
import { directives, type Load } from "./load.js";
import { absolute, frameUrl, resolverFor } from "./resolve.js";
import type { Scan } from "./scan.js";

export interface BlockedLoad extends Finding {
  /** As the browser would ask for it, or for a relative one, its path. */
  readonly address: string;
}

const longestAddress = 200;
const mostFindings = 50;

/** A frame with one of these addresses fetches nothing. */
const isLocal = ({ kind }: Load, url: URL) =>
  kind === "frame" && ["about:", "javascript:"].includes(url.protocol);

function causeOf({ kind, isImport }: Load, url: URL | undefined): Pick<Finding, "message" | "fix"> {
  if (!url && isImport) {
    const fix = "Bundle the module into the document, or name it in an import map.";
    return { message: "no import map resolves that name", fix };
  }
  if (!url) return { message: "that is no valid address", fix: "Correct the address." };
  const list = listFor(directives[kind]);
  if (!list || url.origin === "null") {
    const what = list ? `${url.protocol} addresses` : "this";
    return {
      message: `this host's ${directives[kind]} blocks it`,
      fix: `No declaration allows ${what}. Write the content into the document, or serve it from a declared origin.`,
    };
  }
  if (url.origin === frameUrl.origin) {
    return {
      message: "a relative address can never load, since an App's frame has no site behind it",
      fix: `Write the content into the document, or use a full address and add its origin to _meta.ui.csp.${list}.`,
    };
  }
  return {
    message: "the App's CSP blocks it",
    fix: `Add ${url.origin} to _meta.ui.csp.${list} of the item that resources/read returns.`,
  };
}

function blocked(subject: string, load: Load, url: URL | undefined): BlockedLoad {
  const { kind, address, source, isOptional } = load;
  const { message, fix } = causeOf(load, url);
  const shown = address.length > longestAddress ? `${address.slice(0, longestAddress)}…` : address;
  const target =
    load.isImport && url && url.href !== address && url.origin !== frameUrl.origin ? ` (${url.href})` : "";
  return {
    rule: "blocked-load",
    severity: !isOptional && (kind === "script" || kind === "style") ? "error" : "warning",
    subject,
    message: `Its ${source} loads ${JSON.stringify(shown)}${target}, but ${message}.`,
    fix,
    address: url?.origin === frameUrl.origin ? url.pathname : (url?.href ?? address),
  };
}

/** A `<base>` counts only if the policy allows it. */
function baseOf(subject: string, { base }: Scan, policy: Directives): { url: URL; findings: BlockedLoad[] } {
  const url = (base && absolute(base, frameUrl)) || frameUrl;
  if (url.origin === frameUrl.origin || policyAllows(policy, "base-uri", url)) return { url, findings: [] };
  const finding: BlockedLoad = {
    rule: "blocked-load",
    severity: "warning",
    subject,
    message: `Its <base> is ${JSON.stringify(base)}, but the App's CSP blocks it.`,
    fix: `Add ${url.origin} to _meta.ui.csp.${listFor("base-uri")} of the item that resources/read returns.`,
    address: url.href,
  };
  return { url: frameUrl, findings: [finding] };
}

/** The loads of a document that a frame with this policy would not make, worst first. */
export function blockedLoads(subject: string, scan: Scan, policy: Directives): BlockedLoad[] {
  const base = baseOf(subject, scan, policy);
  const resolve = resolverFor(scan, base.url);
  const distinct = new Map(scan.loads.map((load) => [JSON.stringify(load), load]));
  const findings = [...distinct.values()].flatMap((load) => {
    const url = resolve(load);
    const isAllowed =
      url &&
      url.origin !== frameUrl.origin &&
      (isLocal(load, url) || policyAllows(policy, directives[load.kind], url));
    return isAllowed ? [] : [blocked(subject, load, url)];
  });
  const all = [...findings, ...base.findings].sort((a, b) => a.severity.localeCompare(b.severity));
  const rest = all.length - mostFindings;
  return all
    .slice(0, mostFindings)
    .map((finding, index) =>
      rest > 0 && index === mostFindings - 1
        ? { ...finding, message: `${finding.message} ${rest} more loads are blocked.` }
        : finding,
    );
}
