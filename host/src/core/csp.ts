import { type CommonRule, type Finding, listAt } from "@extgen/sdk/internal";
import type { McpUiResourceCsp } from "@modelcontextprotocol/ext-apps/app-bridge";

export type Csp = Readonly<Required<McpUiResourceCsp>>;

/** A host source of CSP. Nothing that matches can add a keyword or a directive to a policy. */
const sourcePattern =
  /^(?:(https?|wss?):\/\/)?(\*|(?:\*\.)?[\w.-]+|\[[\da-f:.]+\])(?::(\d+|\*))?(\/[\w./~%-]*)?$/i;

const isHostSource = (entry: unknown): entry is string =>
  typeof entry === "string" && sourcePattern.test(entry);

/** The origins that a `_meta.ui` declares. An entry that is no host source allows nothing. */
export function cspOf(ui: unknown): Csp {
  const list = (name: keyof Csp) => listAt(ui, ["csp", name]).filter(isHostSource);
  return {
    connectDomains: list("connectDomains"),
    resourceDomains: list("resourceDomains"),
    frameDomains: list("frameDomains"),
    baseUriDomains: list("baseUriDomains"),
  };
}

/** The entries that `cspOf` leaves out, which their author takes to be allowed. */
export const lintCspEntries = (uri: string, ui: unknown): Finding[] =>
  Object.keys(cspOf(ui)).flatMap((name) =>
    listAt(ui, ["csp", name])
      .filter((entry) => typeof entry === "string" && !isHostSource(entry))
      .map((entry) => ({
        rule: "valid-payload" satisfies CommonRule,
        severity: "warning",
        subject: uri,
        message: `_meta.ui.csp.${name} has ${JSON.stringify(entry)}, which is no origin and allows nothing.`,
        fix: "Give each origin an entry of its own, such as https://api.example.com.",
      })),
  );

/** A policy's sources by directive. An empty list allows nothing. */
export type Directives = Readonly<Record<string, readonly string[]>>;

/** The value of a `Content-Security-Policy` header. */
export const policyOf = (directives: Directives): string =>
  Object.entries(directives)
    .map(([name, sources]) => `${name} ${sources.join(" ") || "'none'"}`)
    .join("; ");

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

/** Whether a policy allows a load from outside the frame's own origin. */
export function policyAllows(directives: Directives, directive: string, url: URL): boolean {
  const fallback = directive === "base-uri" ? ["*"] : directives["default-src"];
  const sources = directives[directive] ?? fallback;
  return (
    !sources ||
    sources.some((source) => source === url.protocol || (isHostSource(source) && sourceAllows(source, url)))
  );
}

/** The list of `_meta.ui.csp` that adds origins to a directive, if one does. */
export function listFor(directive: string): keyof Csp | undefined {
  if (directive === "connect-src") return "connectDomains";
  if (directive === "frame-src") return "frameDomains";
  if (directive === "base-uri") return "baseUriDomains";
  return /^(?:script|style|img|media|font)-src/.test(directive) ? "resourceDomains" : undefined;
}
