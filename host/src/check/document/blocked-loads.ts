import type { Finding } from "@extgen/sdk/internal";
import { type Directives, listFor, policyAllows } from "../../core/csp.js";
import { directives, type Load } from "./load.js";
import { absolute, frameUrl, resolverFor } from "./resolve.js";
import type { Scan } from "./scan.js";

export interface BlockedLoads extends Finding {
  /** As the browser would ask for each, or for a relative one, its path. */
  readonly addresses: readonly string[];
}

interface Cause {
  readonly why: string;
  readonly fix: string;
}

interface Blocked extends Cause {
  readonly load: Load;
  readonly url: URL | undefined;
}

const longestAddress = 150;
const mostNamed = 5;

const isRelative = (url: URL | undefined): boolean => url?.origin === frameUrl.origin;

function causeOf({ kind, isImport }: Load, url: URL | undefined): Cause {
  if (!url && isImport) {
    const fix =
      "Bundle the module into the document, or name it in an import map, which must be strict JSON.";
    return { why: "no import map resolves that", fix };
  }
  if (!url) return { why: "that is no valid address", fix: "Correct the address." };
  const list = listFor(directives[kind]);
  if (!list || url.origin === "null") {
    const what = list ? `${url.protocol} addresses` : "that";
    return {
      why: `this host's ${directives[kind]} blocks ${what}`,
      fix: "No declaration allows this. Write the content into the document, or load it from a declared origin.",
    };
  }
  if (isRelative(url)) {
    return {
      why: "a relative address can never load, since an App's frame has no site behind it",
      fix: `Write the content into the document, or use a full address and add its origin to _meta.ui.csp.${list}.`,
    };
  }
  return {
    why: "the App's CSP blocks that origin",
    fix: `Add ${url.origin} to _meta.ui.csp.${list} of the item that resources/read returns.`,
  };
}

function isAllowed({ kind }: Load, url: URL, policy: Directives): boolean {
  // A frame with one of these addresses fetches nothing.
  if (kind === "frame" && ["about:", "javascript:"].includes(url.protocol)) return true;
  return !isRelative(url) && policyAllows(policy, directives[kind], url);
}

const severityOf = ({ kind, isOptional }: Load) =>
  !isOptional && (kind === "script" || kind === "style") ? "error" : "warning";

function shown({ load: { address, isImport }, url }: Blocked): string {
  const text = isImport && url && !address.startsWith(".") ? url.href.replace(frameUrl.origin, "") : address;
  return JSON.stringify(text.length > longestAddress ? `${text.slice(0, longestAddress)}…` : text);
}

/** One finding for loads that share their source and their fix, such as all the icons of a style sheet. */
function findingOf(subject: string, group: readonly [Blocked, ...Blocked[]]): BlockedLoads {
  const [{ load, why, fix }] = group;
  const names = [...new Set(group.map(shown))];
  const rest = names.length > mostNamed ? ` and ${names.length - mostNamed} more` : "";
  return {
    rule: "blocked-load",
    severity: severityOf(load),
    subject,
    message: `Its ${load.source} asks for ${names.slice(0, mostNamed).join(", ")}${rest}, but ${why}.`,
    fix,
    addresses: group.flatMap(({ url }) => (url && isRelative(url) ? url.pathname : (url?.href ?? []))),
  };
}

/** The loads of a document that a frame with this policy would not make. */
export function blockedLoads(subject: string, scan: Scan, policy: Directives): BlockedLoads[] {
  const base: Load = { kind: "base", address: scan.base ?? "", source: "<base href>" };
  const baseUrl = absolute(base.address, frameUrl) ?? frameUrl;
  const hasBase = isAllowed(base, baseUrl, policy);
  const resolve = resolverFor(scan, hasBase ? baseUrl : frameUrl);
  const groups = new Map<string, [Blocked, ...Blocked[]]>();
  for (const load of isRelative(baseUrl) ? scan.loads : [...scan.loads, base]) {
    const url = resolve(load);
    if (url && isAllowed(load, url, policy)) continue;
    const blocked = { load, url, ...causeOf(load, url) };
    const key = JSON.stringify([load.source, severityOf(load), blocked.why, blocked.fix]);
    const group = groups.get(key);
    if (group) group.push(blocked);
    else groups.set(key, [blocked]);
  }
  return [...groups.values()].map((group) => findingOf(subject, group));
}
