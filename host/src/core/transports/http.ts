import { HostError } from "@extgen/sdk/internal";
import {
  type FetchLike,
  SSEClientTransport,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import type { HttpServer } from "../server-source.js";
import { within } from "../waiting.js";
import { graceMs, maxMessageBytes, type OpenedSource } from "./opened-source.js";

const [lineFeed, carriageReturn] = [10, 13];

/** Where the last event that ends in this chunk does, or -1. */
const lastEventEnd = (chunk: Uint8Array): number => {
  for (let at = chunk.lastIndexOf(lineFeed); at > 0; at = chunk.lastIndexOf(lineFeed, at - 1)) {
    if (chunk[at - (chunk[at - 1] === carriageReturn ? 2 : 1)] === lineFeed) return at;
  }
  return -1;
};

/** The official transports would buffer a body, or one event of a stream, without end. */
function bounded(response: Response, onTooLarge: () => void): Response {
  if (!response.body) return response;
  const isStream = response.ok && /^text\/event-stream/i.test(response.headers.get("content-type") ?? "");
  let buffered = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      const end = isStream ? lastEventEnd(chunk) : -1;
      buffered = end < 0 ? buffered + chunk.length : chunk.length - end;
      if (buffered <= maxMessageBytes) return controller.enqueue(chunk);
      onTooLarge();
      controller.error(new Error("The message is too large."));
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}

function whyNotFollowed(from: URL, { status, headers }: Response): string {
  const location = headers.get("location");
  if (location === null || !URL.canParse(location, from)) return "That redirect names no address.";
  const { origin, pathname } = new URL(location, from);
  if (origin !== from.origin) {
    return `It redirects to another origin, ${origin}, perhaps for a login. If that is the server, give its URL.`;
  }
  if (status === 307 || status === 308) return "That redirect loops.";
  return `It redirects to ${origin}${pathname}, and a POST follows only 307 or 308. Give that URL.`;
}

/** `kind` is `sse` for the transport that MCP had before Streamable HTTP. */
export function openHttp(
  { url, headers }: HttpServer,
  kind: "streamable" | "sse",
  onTooLarge: () => void,
): OpenedSource {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol) || address.username || address.password) {
    throw new HostError(
      "invalid-options",
      "`server.url` must be an HTTP(S) URL. Put credentials in `headers`.",
    );
  }
  let redirect: string | undefined;
  const watchedFetch: FetchLike = async (target, init) => {
    const response = await fetch(target, init);
    if (response.status >= 300 && response.status < 400) redirect = whyNotFollowed(new URL(target), response);
    return bounded(response, onTooLarge);
  };
  const options = { requestInit: { headers }, fetch: watchedFetch };
  const described = { label: `The server at ${address.origin}${address.pathname}`, redirect: () => redirect };
  if (kind === "sse") return { ...described, transport: new SSEClientTransport(address, options) };
  const transport = new StreamableHTTPClientTransport(address, options);
  return { ...described, transport, leave: () => within(graceMs, transport.terminateSession()) };
}
