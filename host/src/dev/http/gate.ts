import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";

export const loopback = "127.0.0.1";

export const newSecret = (): string => randomBytes(24).toString("base64url");

export const hostsAt = (port: number): string[] =>
  [loopback, "localhost"].map((name) => new URL(`http://${name}:${port}`).host);

/** Decides who may talk to the preview. The token is in the path, since a cookie would go to every local port. */
export class Gate {
  readonly url: string;
  readonly #base: Buffer;
  readonly #hosts: readonly string[];
  readonly #invitations = new Set<string>();

  constructor(port: number) {
    const base = `/${newSecret()}/`;
    this.url = `http://${loopback}:${port}${base}`;
    this.#base = Buffer.from(base);
    this.#hosts = hostsAt(port);
  }

  /** False for a name that was rebound to loopback, and for a request that another origin makes. */
  isOwn({ headers: { host = "", origin } }: IncomingMessage): boolean {
    return this.#hosts.includes(host) && (origin === undefined || origin === `http://${host}`);
  }

  /** What follows the token in the path. Undefined without the token. */
  pathBehindToken({ url = "" }: IncomingMessage): string | undefined {
    const given = Buffer.from(url).subarray(0, this.#base.length);
    const matches = given.length === this.#base.length && timingSafeEqual(given, this.#base);
    return matches ? url.slice(given.length).split("?", 1)[0] : undefined;
  }

  invite(): string {
    const path = `/open/${newSecret()}`;
    this.#invitations.add(path);
    return new URL(path, this.url).href;
  }

  /** True the first time that an invitation is used. */
  redeems({ url = "" }: IncomingMessage): boolean {
    return this.#invitations.delete(url);
  }

  admitsSocket(request: IncomingMessage): boolean {
    const hasOrigin = request.headers.origin !== undefined;
    return hasOrigin && this.isOwn(request) && this.pathBehindToken(request) === "socket";
  }
}
