import { type Finding, HostError, messageOf } from "@extgen/sdk/internal";
import { type ProfileName, profileOf, profileTitle } from "../core/registry.js";
import type { Connection, Connector } from "./connector.js";
import type { Eras } from "./family.js";
import { invalidPayload } from "./findings.js";
import type { Settings } from "./options.js";
import type { Survey } from "./survey.js";
import { serverRow, type Verdicts } from "./verdicts.js";

/** Asking in the other era would only end the same way, and take as long again. */
const isFinal = (error: unknown): boolean =>
  !(error instanceof HostError) || ["timeout", "login-required", "invalid-options"].includes(error.code);

const failedDiscovery = (message: string): Finding =>
  invalidPayload(
    "warning",
    "server/discover",
    `Only a client that starts with initialize can connect. ${message}`,
    "Answer a method that the server lacks with the JSON-RPC error -32601.",
  );

export const modernOnly: Finding = {
  rule: "legacy-protocol",
  severity: "error",
  subject: "initialize",
  message: "This host speaks only the legacy protocol, which the server refuses.",
  fix: "Serve both protocol eras.",
};

const handshake = ({ host }: Connection) => host.connect();

/** Connects as one profile after another, each in the newest era that it and the server share. */
export class Visitor {
  readonly eras: Eras = {};
  #triedLegacy = false;
  #triedModern = false;

  constructor(
    private readonly settings: Settings,
    private readonly connector: Connector,
    private readonly verdicts: Verdicts,
  ) {}

  /** Gives nothing if the profile and the server share no era. */
  async visit(
    profile: ProfileName,
    look: (connection: Connection) => Promise<Survey>,
  ): Promise<Survey | undefined> {
    const { connector, eras } = this;
    this.settings.onProgress(`Connecting as ${profileTitle(profile)}`);
    // The legacy handshake comes first because it needs no probe, so a server that hangs is found in one timeout.
    if (!this.#triedLegacy) {
      this.#triedLegacy = true;
      await connector.use(profile, "legacy", handshake).then(
        (info) => (eras.legacy = info),
        (error: unknown) => (isFinal(error) ? Promise.reject(error) : undefined),
      );
    }
    if (profileOf(profile).eras.includes("modern")) return this.#inNewestEra(profile, look);
    if (!eras.legacy) await this.#inNewestEra("standard", handshake);
    return eras.legacy && connector.use(profile, "legacy", look);
  }

  async #inNewestEra<T>(profile: ProfileName, look: (connection: Connection) => Promise<T>): Promise<T> {
    const { connector, eras } = this;
    if (this.#triedModern) return connector.use(profile, eras.modern ? "auto" : "legacy", look);
    this.#triedModern = true;
    let isConnected = false;
    try {
      return await connector.use(profile, "auto", async (connection) => {
        const info = await handshake(connection);
        eras[info.era] = info;
        isConnected = true;
        return look(connection);
      });
    } catch (error) {
      if (isConnected || !eras.legacy || !(error instanceof HostError)) throw error;
      const probing = this.settings.hosts.filter((host) => profileOf(host).eras.includes("modern"));
      this.verdicts.record(serverRow, probing, [failedDiscovery(messageOf(error))]);
      return connector.use(profile, "legacy", look);
    }
  }
}
