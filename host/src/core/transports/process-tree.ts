import type { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

type Descendants = (pid: number) => Promise<number[]>;

export function kill(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself, as it should.
  }
}

/**
 * The official transport ends only the process that it started. With `npx` or a shell that is a
 * wrapper, and the server itself would live on. This one also ends what that process has started.
 */
export function withTreeCleanup(
  Transport: typeof StdioClientTransport,
  descendantsOf: Descendants,
): typeof StdioClientTransport {
  async function afterwardsKillTree({ pid }: StdioClientTransport, stop: () => Promise<void>): Promise<void> {
    // Listed first, since nothing ties an orphan to its parent.
    const descendants = pid === null ? [] : await descendantsOf(pid).catch(() => []);
    await stop();
    for (const descendant of descendants) kill(descendant, "SIGKILL");
  }
  class TreeTransport extends Transport {
    override close(): Promise<void> {
      return afterwardsKillTree(this, () => super.close());
    }
  }

  // The client probes the protocol era on a second process, which it ends with the private `_dispose`.
  // It does so only for a class that has that method of its own.
  const dispose: () => Promise<void> = Reflect.get(Transport.prototype, "_dispose");
  Reflect.set(TreeTransport.prototype, "_dispose", function (this: TreeTransport) {
    return afterwardsKillTree(this, () => dispose.call(this));
  });
  return TreeTransport;
}
