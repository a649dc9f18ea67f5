import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import spawn from "cross-spawn";
import { pidtree } from "pidtree";
import type { CommandServer } from "../core/server-source.js";
import { kill } from "../core/transports/process-tree.js";
import { within } from "../core/waiting.js";
import { loopback } from "../dev/http/gate.js";
import { reachabilityOf } from "../dev/session/reachability.js";

const retryMs = 25;
const graceMs = 2000;
const quietMs = 10_000;

/** A path alone gets a port that is free now. */
export async function addressFor(url: string): Promise<URL> {
  if (!url.startsWith("/")) return new URL(url);
  const probe = createServer().listen(0, loopback);
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return new URL(url, `http://${loopback}:${port}`);
}

/** The process of a server on HTTP, which no host would start by itself. */
export class HttpProcess {
  readonly #command: CommandServer;
  readonly #url: URL;
  readonly #warn: (message: string) => void;
  #running: { child: ChildProcess; ended: Promise<string> } | undefined;

  constructor(command: CommandServer, url: URL, warn: (message: string) => void) {
    this.#command = command;
    this.#url = url;
    this.#warn = warn;
  }

  /** Resolves once the new process listens. */
  async restart(signal: AbortSignal): Promise<void> {
    await this.stop();
    const { origin, port } = this.#url;
    // The preview would send its headers to that other program.
    if (await this.#isUp()) throw new Error(`Another program already listens at ${origin}.`);
    const { command, args = [], env, cwd } = this.#command;
    const child = spawn(command, args, {
      cwd,
      env: { ...env, PORT: port },
      stdio: ["ignore", "inherit", "inherit"],
    });
    const ended = once(child, "exit").then(
      ([code, name]) => `The server ended with ${name ?? `code ${code}`}.`,
      (error: Error) => `The server could not be started: ${error.message}.`,
    );
    this.#running = { child, ended };
    let warnAt = performance.now() + quietMs;
    while (!(await this.#isUp())) {
      const reason = await Promise.race([ended, setTimeout(retryMs, undefined, { signal })]);
      if (reason) throw new Error(reason);
      if (performance.now() < warnAt) continue;
      this.#warn(`The server does not listen at ${origin} yet. Does it read PORT?`);
      warnAt = Infinity;
    }
    void ended.then(
      (reason) => this.#running?.child === child && this.#warn(`${reason} An edit starts it again.`),
    );
  }

  /** Also ends what the process has started, since it may be a wrapper such as `npx`. */
  async stop(): Promise<void> {
    const { child, ended } = this.#running ?? {};
    this.#running = undefined;
    if (!child?.pid || !ended || child.exitCode !== null || child.signalCode !== null) return;
    const tree = [child.pid, ...(await pidtree(child.pid).catch(() => []))];
    for (const pid of tree) kill(pid, "SIGTERM");
    const deadline = performance.now() + graceMs;
    await within(graceMs, ended);
    while (performance.now() < deadline && (await this.#isUp())) await setTimeout(retryMs);
    for (const pid of tree) kill(pid, "SIGKILL");
    await ended;
  }

  async #isUp(): Promise<boolean> {
    return (await reachabilityOf(this.#url)) === "up";
  }
}
