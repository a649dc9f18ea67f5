import { HostError } from "@extgen/sdk/internal";
import { printable } from "../core/printable.js";
import { Secrets } from "../core/secrets.js";
import { Interrupted } from "./attempt.js";
import type { Results } from "./caller.js";
import { Connector } from "./connector.js";
import { judgeServer, loadParticipants } from "./judge-server.js";
import { Verdicts } from "./verdicts.js";
import { type CheckOptions, type Settings, settle } from "./options.js";
import type { CheckReport, Severity } from "./report.js";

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
  const { hosts } = settings;
  const participants = await loadParticipants(settings);
  const conclusions = await Promise.all(participants.flatMap(({ check }) => check.prepare?.(options) ?? []));
  const clean = cleanerFor(settings);
  const verdicts = new Verdicts(hosts);
  const results: Results = new Map();
  const connector = new Connector(settings);
  const seen = await judgeServer(settings, participants, connector, verdicts, results).catch(
    (error: unknown) => {
      throw located(error, clean);
    },
  );
  for (const conclude of conclusions) conclude(verdicts, seen);

  const { grid, findings } = verdicts.close(clean);
  const count = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  const { eras, visits } = seen;
  const { implementation, kind = "in-process" } = eras.modern ?? eras.legacy ?? {};
  const server = {
    name: implementation && clean(implementation.name),
    version: implementation && clean(implementation.version),
    transport: kind,
    protocolVersions: [eras.modern, eras.legacy].flatMap((info) => info?.protocolVersion ?? []),
    tools: visits[0]?.survey.tools.length ?? 0,
  };
  const counts = { error: count("error"), warning: count("warning"), note: count("note") };
  return { server, hosts, grid, findings, counts, called: [...results.keys()].sort().map(clean) };
}
