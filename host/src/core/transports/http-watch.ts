import type { ChildProcess } from "node:child_process";
import type { StdioClientTransport, StdioServerParameters } from "@modelcontextprotocol/client/stdio";

/** A slow server on stdio may print the same, so this is cause for a hint and never for a failure. */
const portAnnouncement = /\bport:? \d|https?:\/\/\S+:\d|\blistening\b.{0,40}\d\d/i;
const silenceMs = 1000;

/**
 * A transport that calls back when its process has announced a port and then sent no message.
 * It is a class so that the second process, on which the client probes the era, is watched too.
 */
export function withHttpWatch(
  Transport: typeof StdioClientTransport,
  onSuspected: () => void,
): typeof StdioClientTransport {
  let hasAnswered = false;
  return class extends Transport {
    constructor(server: StdioServerParameters) {
      super({ ...server, stderr: "pipe" });
    }

    override start(): Promise<void> {
      const started = super.start();
      const child: ChildProcess | undefined = Reflect.get(this, "_process");
      let timer: ReturnType<typeof setTimeout> | undefined;
      const see = (chunk: Uint8Array) => {
        if (!hasAnswered && portAnnouncement.test(String(chunk)))
          timer ??= setTimeout(() => hasAnswered || onSuspected(), silenceMs).unref();
      };
      this.stderr?.on("data", see);
      child?.stdout?.on("data", (chunk: Uint8Array) => {
        hasAnswered ||= String(chunk).includes('"jsonrpc"');
        see(chunk);
      });
      child?.once("close", () => clearTimeout(timer));
      return started;
    }
  };
}
