import { type ProfileName, profileTitle } from "../core/create-host.js";
import { printable } from "../core/printable.js";
import { Secrets } from "../core/secrets.js";
import { HostError } from "../runtime/host-error.js";
import { Caller, type Results } from "./caller.js";
import { chatgptCalls, judgeForChatGPT } from "./chatgpt.js";
import { featuresOf } from "./chatgpt-features.js";
import { Connector } from "./connector.js";
import type { Eras } from "./eras.js";
import { judgeFeatures } from "./features.js";
import { protocolFindings } from "./findings.js";
import { platformOf, surfaceOf } from "./hosts.js";
import { Ledger, serverRow } from "./ledger.js";
import { manifestFeatures } from "./manifest.js";
import { judgeForOpenWork, openworkCalls } from "./openwork.js";
import { type CheckOptions, type Settings, settle } from "./options.js";
import type { CheckReport, Severity } from "./report.js";
import { type Survey, survey } from "./survey.js";

/** A server may answer each vendor differently, so each gets a connection. Its profiles share it. */
const vendors = [
  { has: platformOf, calls: chatgptCalls, judge: judgeForChatGPT },
  { has: surfaceOf, calls: openworkCalls, judge: judgeForOpenWork },
];

/** Asking in the other era would only end the same way, and take as long again. */
const isFinal = (error: unknown): boolean =>
  !(error instanceof HostError) || ["timeout", "login-required", "invalid-options"].includes(error.code);

/** Connects as each vendor in turn, and records what it makes of the server. */
async function visit(settings: Settings, ledger: Ledger, results: Results) {
  const { onProgress } = settings;
  const connector = new Connector(settings);
  const eras: Eras = {};
  let first: Survey | undefined;
  for (const { has, calls, judge } of vendors) {
    const hosts = settings.hosts.filter(has);
    const [profile] = hosts;
    if (!profile) continue;
    onProgress(`Connecting as ${profileTitle(profile)}`);
    if (!first) await tryLegacy(connector, profile, eras);
    const caller = new Caller(settings, calls, results);
    const protocol = first?.info.era === "legacy" ? "legacy" : "auto";
    const seen = await connector.use(profile, protocol, (open) => survey(open, caller, onProgress));
    first ??= seen;
    ledger.record(serverRow, hosts, protocolFindings(seen, settings.call.keys()));
    judge(ledger, hosts, seen);
  }
  if (!first) throw new HostError("invalid-options", "None of these hosts can be checked.");
  return { first, eras: { ...eras, [first.info.era]: first.info } };
}

/** It comes first because it needs no probe, so a server that hangs is found in one timeout. */
async function tryLegacy(connector: Connector, profile: ProfileName, eras: Eras): Promise<void> {
  try {
    eras.legacy = await connector.use(profile, "legacy", ({ host }) => host.connect());
  } catch (error) {
    if (isFinal(error)) throw error;
  }
}

const longestText = 1000;

function cleanerFor({ server }: Settings): (text: string) => string {
  const secrets = new Secrets(server);
  const cut = (text: string) => (text.length > longestText ? `${text.slice(0, longestText)}…` : text);
  return (text) => printable(cut(secrets.hideIn(text)));
}

/**
 * Finds what each host would refuse or lack. It rejects with a `HostError` when the options are wrong,
 * or when the server is unreachable, wants a login or hangs.
 */
export async function checkServer(options: CheckOptions): Promise<CheckReport> {
  const settings = settle(options);
  const { hosts, uses } = settings;
  const { manifest, pluginRoot } = options;
  const ofManifest = manifest === undefined ? [] : await manifestFeatures(manifest, pluginRoot);
  const ledger = new Ledger(hosts);
  const results: Results = new Map();
  const { first, eras } = await visit(settings, ledger, results);
  const declared = uses.map((extension) => ({ extension, findings: [] }));
  judgeFeatures(ledger, hosts, [...(await featuresOf(first, eras)), ...ofManifest, ...declared]);

  const clean = cleanerFor(settings);
  const { grid, findings } = ledger.close(clean);
  const count = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  const { implementation, kind } = first.info;
  const server = {
    name: implementation && clean(implementation.name),
    version: implementation && clean(implementation.version),
    transport: kind,
    protocolVersions: [eras.modern, eras.legacy].flatMap((info) => info?.protocolVersion ?? []),
    tools: first.tools.length,
  };
  const counts = { error: count("error"), warning: count("warning"), note: count("note") };
  return { server, hosts, grid, findings, counts, called: [...results.keys()].sort().map(clean) };
}
