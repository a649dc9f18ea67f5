import type { IncomingMessage } from "node:http";
import { messageOf } from "@extgen/sdk/runtime";
import { framePath } from "../protocol/frame.js";
import type { FrameDocument } from "../sandbox/frame.js";
import type { AppOrigins } from "./app-origins.js";
import { type Gate, hostsAt } from "./gate.js";

export interface Content {
  readonly pagePort: number;
  readonly origins: AppOrigins;
  readonly script: string;
  readonly styles: string;
  /** `url` is the whole address that was asked for. */
  frameAt(key: string, url: string): Promise<FrameDocument | undefined>;
}

export interface Reply {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: string;
}

const pageDocument = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>extgen preview</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="page.css">
<script defer src="page.js"></script>
`;

const nothing = "default-src 'none'; frame-ancestors 'none'";

const reply = (status: number, type: string, body: string, policy = nothing): Reply => ({
  status,
  body,
  headers: {
    "Content-Type": `text/${type}; charset=utf-8`,
    "Content-Security-Policy": policy,
    "Cache-Control": "no-store",
    // Or a frame would find the token in `document.referrer`.
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    // So that a busy App need not freeze the page, though they are on one site.
    "Origin-Agent-Cluster": "?1",
    "Cross-Origin-Resource-Policy": "same-origin",
  },
});

const withHeaders = (base: Reply, headers: Reply["headers"]): Reply => ({
  ...base,
  headers: { ...base.headers, ...headers },
});

const originAt = (host: string, port: number): string => `http://${host.replace(/:\d+$/, "")}:${port}`;

/** `frame-src` also keeps an App from navigating its own frame anywhere else. */
const pagePolicy = ({ origins }: Content, host = ""): string =>
  [
    nothing,
    "script-src 'self'",
    "style-src 'self'",
    "img-src data: https:",
    "media-src data:",
    `connect-src ws://${host}`,
    `frame-src ${origins.ports.map((port) => originAt(host, port) + framePath).join(" ")}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");

/** A frame's address is a secret of its own, and its origin serves nothing else. */
export async function respondToFrame(request: IncomingMessage, content: Content): Promise<Reply> {
  const {
    url = "",
    headers: { host = "" },
    socket: { localPort: port = 0 },
  } = request;
  if (!hostsAt(port).includes(host)) return reply(403, "plain", "This is no address of an App.");
  const ancestors = `frame-ancestors ${originAt(host, content.pagePort)}`;
  try {
    const key = url.startsWith(framePath) ? url.slice(framePath.length) : "";
    const frame = await content.frameAt(key, `http://${host}${url}`);
    // Or an App could load its own document on the origin of another.
    if (frame?.port !== port) return reply(404, "plain", "No App is at this address.");
    const found = reply(200, "html", frame.html, `${frame.policy}; ${ancestors}`);
    return withHeaders(found, content.origins.needsClearing(port) ? { "Clear-Site-Data": '"storage"' } : {});
  } catch (error) {
    return reply(500, "plain", messageOf(error), `default-src 'none'; ${ancestors}`);
  }
}

export function respondToPage(request: IncomingMessage, gate: Gate, content: Content): Reply {
  const { method, headers } = request;
  if (method !== "GET" && method !== "HEAD") return reply(405, "plain", "The preview takes only GET.");
  if (!gate.isOwn(request)) return reply(403, "plain", "The preview answers only to its own page.");
  if (gate.redeems(request)) return withHeaders(reply(303, "plain", ""), { Location: gate.url });
  switch (gate.pathBehindToken(request)) {
    case undefined:
      return reply(403, "plain", "Open the whole address that the preview printed when it started.");
    case "":
      return reply(200, "html", pageDocument, pagePolicy(content, headers.host));
    case "page.js":
      return reply(200, "javascript", content.script);
    case "page.css":
      return reply(200, "css", content.styles);
    default:
      return reply(404, "plain", "Not found.");
  }
}
