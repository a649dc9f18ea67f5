import type { IncomingMessage } from "node:http";
import { framePath } from "../protocol/frame.js";
import type { Workbench } from "../session/workbench.js";
import type { Assets } from "./assets.js";
import { frameDocument, pageDocument } from "./documents.js";
import type { Gate } from "./gate.js";

interface Site {
  readonly gate: Gate;
  readonly assets: Assets;
  readonly workbench: Workbench;
}

interface Reply {
  readonly status: number;
  readonly headers: Record<string, string>;
  readonly body: string;
}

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
    "Cross-Origin-Resource-Policy": "same-origin",
  },
});

/** `frame-src` also keeps an App from navigating its own frame anywhere else. */
const pagePolicy = (host = ""): string =>
  [
    nothing,
    "script-src 'self'",
    "style-src 'self'",
    "img-src data: https:",
    `connect-src ws://${host}`,
    `frame-src http://${host}${framePath}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");

/** A frame's address is a secret of its own, which opens that one document and nothing else. */
function frameReply(key: string, { assets, workbench }: Site): Reply {
  const frame = workbench.frameAt(key);
  if (!frame) return reply(404, "plain", "This App has been closed.");
  const { html, policy, features } = frame;
  const sandboxed = `sandbox ${features.sandbox}; frame-ancestors 'self'; ${policy}`;
  return reply(200, "html", frameDocument(html, assets.frameScript, features), sandboxed);
}

export function respond(request: IncomingMessage, site: Site): Reply {
  const { url = "", method, headers } = request;
  if (!site.gate.isOwn(request)) return reply(403, "plain", "The preview answers only to its own page.");
  if (method !== "GET" && method !== "HEAD") return reply(405, "plain", "The preview takes only GET.");
  if (url.startsWith(framePath)) return frameReply(url.slice(framePath.length), site);
  if (site.gate.redeems(request)) {
    const moved = reply(303, "plain", "");
    return { ...moved, headers: { ...moved.headers, Location: site.gate.url } };
  }
  switch (site.gate.pathBehindToken(request)) {
    case undefined:
      return reply(403, "plain", "Open the whole address that the preview printed when it started.");
    case "":
      return reply(200, "html", pageDocument, pagePolicy(headers.host));
    case "page.js":
      return reply(200, "javascript", site.assets.script);
    case "page.css":
      return reply(200, "css", site.assets.styles);
    default:
      return reply(404, "plain", "Not found.");
  }
}
