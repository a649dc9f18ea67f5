import type { ChildProcess } from "node:child_process";
import { importInNode } from "../import-in-node.js";
import type { CommandServer } from "../server-source.js";
import { within } from "../waiting.js";
import { withHttpWatch } from "./http-watch.js";
import { graceMs, maxMessageBytes, type OpenedSource } from "./opened-source.js";
import { withTreeCleanup } from "./process-tree.js";

const stderrKept = 2000;
const lineStartKept = 200;

/** Calls back with the start of each line that can't be JSON-RPC. The official transport skips those in silence. */
function logLineFinder(onLine: (start: string) => void): (chunk: Uint8Array) => void {
  const decoder = new TextDecoder();
  let start: number[] = [];
  return (chunk) => {
    for (let from = 0; from < chunk.length; ) {
      const end = chunk.indexOf(10, from);
      start.push(
        ...chunk.subarray(from, end < 0 ? undefined : end).subarray(0, lineStartKept - start.length),
      );
      if (end < 0) return;
      const text = decoder.decode(Uint8Array.from(start)).trim();
      if (text && !/^\{\s*"/.test(text)) onLine(text);
      [start, from] = [[], end + 1];
    }
  };
}

/** `onLog` gets the first line on standard output that is no message. */
export async function openCommand(
  { args = [], onHttpSuspected, ...server }: CommandServer,
  onLog: (line: string) => void,
): Promise<OpenedSource> {
  const { StdioClientTransport } = await importInNode<typeof import("@modelcontextprotocol/client/stdio")>(
    "@modelcontextprotocol/client/stdio",
  );
  const { pidtree } = await importInNode<typeof import("pidtree")>("pidtree");
  const Base = onHttpSuspected ? withHttpWatch(StdioClientTransport, onHttpSuspected) : StdioClientTransport;
  const Stdio = withTreeCleanup(Base, pidtree);
  const transport = new Stdio({ ...server, args: [...args], stderr: "pipe", maxBufferSize: maxMessageBytes });
  let stderr = "";
  // A chunk may end in the middle of a character.
  const decoder = new TextDecoder();
  transport.stderr?.on("data", (chunk: Uint8Array) => {
    const text = decoder.decode(chunk, { stream: true });
    stderr = (stderr + text).slice(-stderrKept);
    server.onStderr?.(text);
  });
  const exited = new Promise<void>((resolve) => {
    transport.onclose = resolve;
  });
  // The client may start closing without waiting, and the transport doesn't wait after its last signal.
  const close = transport.close.bind(transport);
  let stopped: Promise<unknown> | undefined;
  transport.close = async () => {
    if (transport.pid !== null) stopped ??= close().then(() => within(graceMs, exited));
    await stopped;
  };
  let logged = "";
  const findLogLines = logLineFinder((line) => {
    if (!logged) onLog((logged = line));
  });
  let child: ChildProcess | undefined;
  const start = transport.start.bind(transport);
  transport.start = () => {
    const started = start();
    // The transport shows neither its process's output nor how it ended.
    child = Reflect.get(transport, "_process");
    child?.stdout?.prependListener("data", findLogLines);
    return started;
  };
  return {
    transport,
    label: `The server ${JSON.stringify(server.command)}`,
    lastWords: () => stderr.trim() || logged,
    exit() {
      if (child?.signalCode) return `the signal ${child.signalCode}`;
      return typeof child?.exitCode === "number" ? `code ${child.exitCode}` : undefined;
    },
    dispose: () => transport.close(),
  };
}
