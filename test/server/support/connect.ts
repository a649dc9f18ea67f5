import { randomUUID } from "node:crypto";
import { extendServer } from "@extgen/sdk/server";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { NodeStreamableHTTPServerTransport, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { onTestFinished } from "vitest";
import { z } from "zod";
import { listen } from "../../support/listen.js";

export const eras = ["modern", "legacy"];
export const coreForms = { elicitation: { form: {} } };
export const extensionOnly = { extensions: { "openai/elicitation": { form: {} } } };
export const extendedForms = { ...coreForms, ...extensionOnly };

export const newServer = (options?) => new McpServer({ name: "test", version: "1.0.0" }, options);
export const json = (value) => ({ content: [{ type: "text", text: JSON.stringify(value) }] });
export const textOf = (result) => result.content[0].text;
export const valueOf = (result) => JSON.parse(textOf(result));

/** A server factory, from a function that registers things on an extended server. */
export const serverWith = (register, options?, serverOptions?) => () => {
  const server = newServer(serverOptions);
  register(extendServer(server, options), server);
  return server;
};

/** What a call throws. */
export function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("It didn't throw.");
}

/** Serves on loopback. The bearer token stands for a verified user. */
async function serveHttp(handle) {
  const { url } = await listen((request, response) => {
    const token = request.headers.authorization?.replace("Bearer ", "");
    if (token) request.auth = { token, clientId: "one-host", scopes: [], extra: { user: token } };
    void handle(request, response);
  });
  return new URL(url);
}

export async function transportTo(server, via, user?) {
  if (via === "stdio")
    return new StdioClientTransport({
      command: process.execPath,
      args: ["--import", "tsx", ...server.args],
      env: server.env,
    });
  if (via === "memory") {
    const [near, far] = InMemoryTransport.createLinkedPair();
    serveStdio(server, { transport: far });
    return near;
  }
  let handle = toNodeHandler(createMcpHandler(server));
  if (via === "http-session") {
    const session = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
    await server().connect(session);
    handle = (request, response) => session.handleRequest(request, response);
  }
  const headers = user ? { authorization: `Bearer ${user}` } : {};
  return new StreamableHTTPClientTransport(await serveHttp(handle), { requestInit: { headers } });
}

/** Connects the official client. `shown` collects the forms that reach it, and `wire` all that does. */
export async function connect(
  server,
  { era = "modern", via = "memory", capabilities = {}, reply, user } = {},
) {
  const versionNegotiation = era === "modern" ? { mode: { pin: "2026-07-28" } } : undefined;
  const client = new Client({ name: "test", version: "1.0.0" }, { capabilities, versionNegotiation });
  const shown = [];
  const show = (method, params) => {
    shown.push({ method, params });
    return reply(params, shown.length);
  };
  if (capabilities.elicitation)
    client.setRequestHandler("elicitation/create", ({ method, params }) => show(method, params));
  client.setRequestHandler("openai/elicitation/create", { params: z.looseObject({}) }, (params) =>
    show("openai/elicitation/create", params),
  );

  const transport = await transportTo(server, via, user);
  await client.connect(transport);
  onTestFinished(() => client.close());
  const wire = [];
  const deliver = transport.onmessage;
  transport.onmessage = (message, extra) => {
    wire.push(JSON.parse(JSON.stringify(message)));
    deliver(message, extra);
  };
  const call = (name, args = {}, more = {}) => client.callTool({ name, arguments: args, ...more });
  /** One round of a call, with no answer given for us. */
  const round = (name, args = {}, more = {}) =>
    client.request(
      { method: "tools/call", params: { name, arguments: args, ...more } },
      { allowInputRequired: true },
    );
  return { client, shown, wire, call, round };
}

/** The params that answer the one form of a round. */
export const answering = (result, reply) => ({
  requestState: result.requestState,
  inputResponses: { [Object.keys(result.inputRequests)[0]]: reply },
});

export const accept = (content) => ({ action: "accept", content });
