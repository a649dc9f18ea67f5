import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";

const patienceMs = 50_000;

/** Runs a shell command that serves a preview, in a group of its own, which can be interrupted as a terminal would. */
export function startDevCommand(cwd: string, command: string, env: NodeJS.ProcessEnv = process.env) {
  const child = spawn(command, {
    cwd,
    env: { ...env, FORCE_COLOR: undefined, NO_COLOR: "1" },
    shell: true,
    detached: true,
  });
  let [output, seen, hasEnded] = ["", 0, false];
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding("utf8").on("data", (text) => (output += text));
  const closed = once(child, "close").then(() => (hasEnded = true));

  /** The next match in its output, after the last one. */
  async function printed(pattern: RegExp): Promise<RegExpExecArray> {
    const deadline = performance.now() + patienceMs;
    for (;;) {
      const match = pattern.exec(output.slice(seen));
      if (match) {
        seen += match.index + match[0].length;
        return match;
      }
      if (hasEnded || performance.now() > deadline)
        throw new Error(`In ${cwd}: ${command} never printed ${pattern}\n${output}`);
      await setTimeout(10);
    }
  }
  return {
    child,
    closed,
    printed,
    output: () => output,
    previewUrl: async () => (await printed(/http:\/\/127\.0\.0\.1:\d+\/[\w-]{32}\//))[0],
    async stop() {
      if (child.pid && !hasEnded) process.kill(-child.pid, "SIGINT");
      await closed;
    },
  };
}
