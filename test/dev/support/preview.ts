import { once } from "node:events";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { startPreview } from "@extgen/host/dev";
import { onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";

/** On a busy machine, a command can need more than the default time to start. */
export async function started(options) {
  const preview = await startPreview({ timeout: 50_000, ...options });
  onTestFinished(() => preview.close());
  return preview;
}

export function folderWith(files) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "extgen-dev-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Serves `handler` on loopback for this test, and resolves to its origin. */
export async function serve(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** Unlike `fetch`, this can set Host and Origin, and follows no redirect. */
export async function get(url, options = {}) {
  const [response] = await once(request(url, { agent: false, ...options }).end(), "response");
  const body = Buffer.concat(await response.toArray()).toString();
  return { status: response.statusCode, headers: response.headers, body };
}

export const socketTo = (url, options) => new WebSocket(`${url.replace("http", "ws")}socket`, options);

/** Speaks to a preview as its page does. `received` is the text of all that came. */
export async function connectPage({ url }) {
  const socket = socketTo(url, { origin: new URL(url).origin });
  const [received, messages, state] = [[], [], {}];
  socket.on("message", (data: Buffer) => {
    const message = JSON.parse(String(data));
    received.push(String(data));
    messages.push(message);
    Object.assign(state, message.state);
  });
  const send = (message) => socket.send(JSON.stringify(message));
  const until = (read) => vi.waitUntil(read, { timeout: 20_000, interval: 5 });
  const next = (matches) => until(() => messages.findLast(matches));
  await next(({ type }) => type === "state");
  let lastId = 0;

  function ask(handle, input) {
    const id = ++lastId;
    send({ type: "action", id, handle, input });
    return next((message) => message.type === "answer" && message.id === id);
  }

  const rowsOf = (section) => state.sidebar.find(({ title }) => title === section).rows;
  const choose = (section, label, args = {}) =>
    ask(rowsOf(section).find((row) => row.label === label).run, { args });

  /** Plays the App of the newest view, up to its initialization. */
  async function mount() {
    const { key: frame, port } = state.timeline.findLast(({ kind }) => kind === "view").frame;
    const post = (message) => send({ type: "from-frame", frame, message: { jsonrpc: "2.0", ...message } });
    async function call(method, params) {
      const id = ++lastId;
      post({ id, method, params });
      return (await next(({ type, message }) => type === "to-frame" && message.id === id)).message;
    }
    send({ type: "from-frame-script", frame, signal: { type: "hello" } });
    const appInfo = { name: "test", version: "1" };
    await call("ui/initialize", { appInfo, appCapabilities: {}, protocolVersion: "2026-01-26" });
    post({ method: "ui/notifications/initialized" });
    return { address: `http://127.0.0.1:${port}/frame/${frame}`, call };
  }

  const log = () => messages.flatMap(({ lines = [] }) => lines);
  const callTool = (label, args?) => choose("Call as the model", label, args);
  return { socket, received, state, until, next, ask, rowsOf, choose, callTool, mount, log };
}
