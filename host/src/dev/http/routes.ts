import type { IncomingMessage } from "node:http";
import { messageOf } from "@extgen/sdk/runtime";
import type { FrameDocument } from "../sandbox/frame.js";
import type { Gate } from "./gate.js";

export interface Content {
  readonly script: string;
  readonly styles: string;
  /** The document of the frame whose whole address is `url`. */
  frameAt(url: string): Promise<FrameDocument | undefined>;
}

interface Reply {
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
    "Cross-Origin-Resource-Policy": "same-origin",
  },
});

/** `frame-src` also keeps an App from navigating its own frame anywhere else. */
const pagePolicy = (gate: Gate, host = ""): string =>
  [
    nothing,
    "script-src 'self'",
    "style-src 'self'",
    "img-src data: https:",
    "media-src data:",
    `connect-src ws://${host}`,
    `frame-src ${gate.frameSource}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");

/** A frame's address is a secret of its own, and its origin serves nothing else. */
async function frameReply(url: string, gate: Gate, content: Content): Promise<Reply> {
  const ancestors = `frame-ancestors ${gate.origins.join(" ")}`;
  try {
    const frame = await content.frameAt(url);
    if (frame) return reply(200, "html", frame.html, `${frame.policy}; ${ancestors}`);
    return reply(404, "plain", "No App is at this address.");
  } catch (error) {
    return reply(500, "plain", messageOf(error), `default-src 'none'; ${ancestors}`);
  }
}

export async function respond(request: IncomingMessage, gate: Gate, content: Content): Promise<Reply> {
  const { url = "", method, headers } = request;
  if (method !== "GET" && method !== "HEAD") return reply(405, "plain", "The preview takes only GET.");
  if (/\.localhost(?::\d+)?$/.test(headers.host ?? ""))
    return frameReply(`http://${headers.host}${url}`, gate, content);
  if (!gate.isOwn(request)) return reply(403, "plain", "The preview answers only to its own page.");
  if (gate.redeems(request)) {
    const moved = reply(303, "plain", "");
    return { ...moved, headers: { ...moved.headers, Location: gate.url } };
  }
  switch (gate.pathBehindToken(request)) {
    case undefined:
      return reply(403, "plain", "Open the whole address that the preview printed when it started.");
    case "":
      return reply(200, "html", pageDocument, pagePolicy(gate, headers.host));
    case "page.js":
      return reply(200, "javascript", content.script);
    case "page.css":
      return reply(200, "css", content.styles);
    default:
      return reply(404, "plain", "Not found.");
  }
}
