/** How many Apps can have an origin each. The page's policy must name them all before any App is known. */
export const appOriginCount = 32;

/** Gives each App a port, and with it an origin and storage that no other App has. */
export class AppOrigins {
  readonly ports: readonly number[];
  /** By the App's URI, with the one that was opened last at the end. */
  readonly #given = new Map<string, number>();
  readonly #handedOver = new Set<number>();

  constructor(ports: readonly number[]) {
    this.ports = ports;
  }

  /** Once all are given out, a new App takes the port of the one that was opened longest ago. */
  portOf(uri: string): number {
    const port = this.#given.get(uri) ?? this.#handOver();
    this.#given.delete(uri);
    this.#given.set(uri, port);
    return port;
  }

  /** True once for each new owner of a port, where a browser may still hold what an earlier one stored. */
  needsClearing(port: number): boolean {
    return this.#handedOver.delete(port);
  }

  #handOver(): number {
    const [[oldest, itsPort] = ["", 0]] = this.#given;
    const free = this.ports[this.#given.size];
    if (free === undefined) this.#given.delete(oldest);
    const port = free ?? itsPort;
    this.#handedOver.add(port);
    return port;
  }
}
