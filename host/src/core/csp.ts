import { listAt } from "@extgen/sdk/internal";
import type { McpUiResourceCsp } from "@modelcontextprotocol/ext-apps/app-bridge";

export type Csp = Readonly<Required<McpUiResourceCsp>>;

/** A host source of CSP. Nothing that matches can add a keyword or a directive to a policy. */
const sourcePattern =
  /^(?:(https?|wss?):\/\/)?(\*|(?:\*\.)?[\w.-]+|\[[\da-f:.]+\])(?::(\d+|\*))?(\/[\w./~%-]*)?$/i;

const isHostSource = (entry: unknown): entry is string =>
  typeof entry === "string" && sourcePattern.test(entry);

/** The origins that a content item declares. An entry that is no host source allows nothing. */
export function cspOf(item: unknown): Csp {
  const list = (name: keyof Csp) => listAt(item, ["_meta", "ui", "csp", name]).filter(isHostSource);
  return {
    connectDomains: list("connectDomains"),
    resourceDomains: list("resourceDomains"),
    frameDomains: list("frameDomains"),
    baseUriDomains: list("baseUriDomains"),
  };
}

/** The `Content-Security-Policy` of an App's frame: inline code runs, `eval` doesn't, and only declared origins are reached. */
export function policyOf({ connectDomains, resourceDomains, frameDomains, baseUriDomains }: Csp): string {
  const directives = {
    "default-src": [],
    "script-src": ["'unsafe-inline'", ...resourceDomains],
    "style-src": ["'unsafe-inline'", ...resourceDomains],
    "img-src": ["data:", "blob:", ...resourceDomains],
    "media-src": ["data:", "blob:", ...resourceDomains],
    "font-src": ["data:", ...resourceDomains],
    "connect-src": connectDomains,
    "frame-src": frameDomains,
    "base-uri": baseUriDomains,
    "form-action": [],
  };
  return Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(" ") || "'none'"}`)
    .join("; ");
}

const defaultPort = (protocol: string): string => (protocol.endsWith("s:") ? "443" : "80");

function sourceAllows(source: string, { protocol, hostname, port, pathname }: URL): boolean {
  const [, scheme = "https", host = "", sourcePort = defaultPort(protocol), path = "/"] =
    sourcePattern.exec(source) ?? [];
  const name = host.toLowerCase();
  return (
    [`${scheme}:`, `${scheme}s:`].some((allowed) => allowed.toLowerCase() === protocol) &&
    (name.startsWith("*") ? hostname.endsWith(name.slice(1)) : hostname === name) &&
    (sourcePort === "*" || sourcePort === (port || defaultPort(protocol))) &&
    (path.endsWith("/") ? pathname.startsWith(path) : pathname === path)
  );
}

/** Whether a browser would let the App `fetch` this URL. */
export const allowsConnection = ({ connectDomains }: Csp, url: string): boolean =>
  URL.canParse(url) && connectDomains.some((source) => sourceAllows(source, new URL(url)));
