import { HostError } from "@extgen/sdk/internal";
import { printable } from "../core/printable.js";
import { Secrets } from "../core/secrets.js";
import { Interrupted } from "./attempt.js";
import type { Results } from "./caller.js";
import { judgeFeatures } from "./features.js";
import { Ledger } from "./ledger.js";
import { manifestFeatures } from "./manifest.js";
import { type CheckOptions, type Settings, settle } from "./options.js";
import type { CheckReport, Severity } from "./report.js";
import { visit } from "./visit.js";

const longestText = 1000;

function cleanerFor({ server }: Settings): (text: string) => string {
  const secrets = new Secrets(server);
  const cut = (text: string) => (text.length > longestText ? `${text.slice(0, longestText)}…` : text);
  return (text) => printable(cut(secrets.hideIn(text)));
}

function located(error: unknown, clean: (text: string) => string): unknown {
  if (!(error instanceof Interrupted)) return error;
  const { code, message, cause } = error.failure;
  return new HostError(code, `${message}\nThat was for the ${clean(error.subject)}.`, { cause });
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
  const clean = cleanerFor(settings);
  const ledger = new Ledger(hosts);
  const results: Results = new Map();
  const { first, eras, features } = await visit(settings, ledger, results).catch((error: unknown) => {
    throw located(error, clean);
  });
  const declared = uses.map((extension) => ({ extension, findings: [] }));
  judgeFeatures(ledger, hosts, [...features, ...ofManifest, ...declared]);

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
