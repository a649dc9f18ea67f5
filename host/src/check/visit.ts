import { HostError, messageOf } from "@extgen/sdk/internal";
import { type ProfileName, profileTitle } from "../core/create-host.js";
import { Caller, type Results } from "./caller.js";
import { chatgptCalls, judgeForChatGPT } from "./chatgpt.js";
import { featuresOf } from "./chatgpt-features.js";
import { type Connection, Connector } from "./connector.js";
import type { Eras } from "./eras.js";
import type { Feature } from "./features.js";
import { platformOf, surfaceOf } from "./hosts.js";
import { type Ledger, serverRow } from "./ledger.js";
import { judgeForOpenWork, openworkCalls } from "./openwork.js";
import type { Settings } from "./options.js";
import { failedDiscovery, judgeProtocol } from "./protocol.js";
import { type Survey, survey } from "./survey.js";

const askedForInput = ({ sawForm, violations }: Survey): boolean =>
  sawForm || violations.some(({ rule }) => rule !== "valid-payload");

/**
 * A server may answer each vendor differently, so each gets a connection. Its profiles share that,
 * unless `differs` says that the next of them would not see the same: forms depend on the platform.
 */
const vendors = [
  { has: platformOf, calls: chatgptCalls, judge: judgeForChatGPT, differs: askedForInput },
  { has: surfaceOf, calls: openworkCalls, judge: judgeForOpenWork, differs: () => false },
];

/** Asking in the other era would only end the same way, and take as long again. */
const isFinal = (error: unknown): boolean =>
  !(error instanceof HostError) || ["timeout", "login-required", "invalid-options"].includes(error.code);

type Look = (connection: Connection) => Promise<Survey>;

/** The legacy handshake comes first because it needs no probe, so a server that hangs is found in one timeout. */
async function lookFirst(connector: Connector, profile: ProfileName, look: Look) {
  const legacy = await connector
    .use(profile, "legacy", ({ host }) => host.connect())
    .catch((error: unknown) => (isFinal(error) ? Promise.reject(error) : undefined));
  let isConnected = false;
  try {
    const seen = await connector.use(profile, "auto", async (connection) => {
      await connection.host.connect();
      isConnected = true;
      return look(connection);
    });
    return { seen, legacy, findings: [] };
  } catch (error) {
    if (isConnected || !legacy || !(error instanceof HostError)) throw error;
    const seen = await connector.use(profile, "legacy", look);
    return { seen, legacy, findings: [failedDiscovery(messageOf(error))] };
  }
}

/** Connects as each vendor in turn, and records what it makes of the server. */
export async function visit(settings: Settings, ledger: Ledger, results: Results) {
  const { onProgress } = settings;
  const connector = new Connector(settings);
  const named = new Set(settings.call.keys());
  const features: Feature[] = [];
  const eras: Eras = {};
  let first: Survey | undefined;

  async function see(profile: ProfileName, look: Look): Promise<Survey> {
    onProgress(`Connecting as ${profileTitle(profile)}`);
    if (first) return connector.use(profile, first.info.era === "legacy" ? "legacy" : "auto", look);
    const { seen, legacy, findings } = await lookFirst(connector, profile, look);
    first = seen;
    if (legacy) eras.legacy = legacy;
    eras[seen.info.era] = seen.info;
    ledger.record(serverRow, settings.hosts, findings);
    return seen;
  }

  for (const { has, calls, judge, differs } of vendors) {
    const caller = new Caller(settings, calls, results);
    const waiting = settings.hosts.filter(has);
    while (waiting[0]) {
      const seen = await see(waiting[0], (connection) => survey(connection, caller, onProgress));
      const hosts = waiting.splice(0, differs(seen) ? 1 : waiting.length);
      judgeProtocol(ledger, hosts, seen, named);
      judge(ledger, hosts, seen);
      if (seen !== first && !hosts.some(platformOf)) continue;
      for (const feature of featuresOf(seen, eras)) {
        // A tool that runs only once shows its form only to the first profile.
        features.push(seen === first && feature.extension === "forms" ? feature : { ...feature, hosts });
      }
    }
  }
  if (!first) throw new HostError("invalid-options", "None of these hosts can be checked.");
  return { first, eras, features };
}
