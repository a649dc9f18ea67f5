import { families, type ProfileName } from "../core/registry.js";
import { appCalls, Caller, type Results } from "./caller.js";
import { Connector } from "./connector.js";
import { judgeDocuments } from "./document/judge.js";
import { Scanner } from "./document/scanner.js";
import type { FamilyCheck, Visit, Visits } from "./family.js";
import { judgeSpec, roleCalls } from "./loaded-specs.js";
import type { Settings } from "./options.js";
import { judgeProtocol } from "./protocol.js";
import { judgeAsStandard } from "./standard-rules.js";
import { type Catalogue, survey } from "./survey.js";
import { serverRow, type Verdicts } from "./verdicts.js";
import { modernOnly, Visitor } from "./visit.js";

/** A family's rules, with those of its profiles that are being checked. */
export interface Participant {
  readonly check: FamilyCheck;
  readonly hosts: readonly ProfileName[];
}

/** A tool that may change something runs once, so the families with features of their own go first. */
export async function loadParticipants({ hosts }: Settings): Promise<Participant[]> {
  const participants = await Promise.all(
    families.map(async (family) => ({
      check: (await family.check?.()) ?? { judge: judgeAsStandard },
      hosts: hosts.filter((host) => Object.hasOwn(family.profiles, host)),
    })),
  );
  return participants.sort((a, b) => Number(!a.check.prepare) - Number(!b.check.prepare));
}

/** A server may answer each family differently, so each gets a connection, which its profiles share. */
export async function judgeServer(
  settings: Settings,
  participants: readonly Participant[],
  verdicts: Verdicts,
  results: Results,
): Promise<Visits> {
  const visitor = new Visitor(settings, new Connector(settings), verdicts);
  const scanner = new Scanner();
  const named = new Set(settings.call.keys());
  const visits: Visit[] = [];
  for (const { check, hosts: own } of participants) {
    const wanted = (catalogue: Catalogue) => [
      ...(!check.calls || settings.render ? appCalls(catalogue) : []),
      ...(check.calls?.(catalogue) ?? []),
      ...roleCalls(catalogue),
    ];
    const caller = new Caller(settings, wanted, results);
    for (const waiting = [...own]; waiting[0]; ) {
      const seen = await visitor.visit(waiting[0], (connection) =>
        survey(connection, caller, scanner, settings.onProgress),
      );
      const hosts = waiting.splice(0, seen && check.differs?.(seen) ? 1 : waiting.length);
      if (!seen) {
        verdicts.record(serverRow, hosts, [modernOnly]);
        continue;
      }
      const ofSpecs = seen.specs.flatMap((spec) => judgeSpec(verdicts, spec, { hosts, survey: seen }));
      // The host too has noticed each bad slot, but names its place less exactly.
      const violations = seen.violations.filter(
        ({ message }) => !ofSpecs.some((finding) => finding.message === message),
      );
      judgeProtocol(verdicts, hosts, { ...seen, violations }, named);
      const hostTools = participants.flatMap((participant) => participant.check.hostTools?.(seen) ?? []);
      check.judge(verdicts, hosts, seen, new Set(hostTools));
      judgeDocuments(verdicts, hosts, seen);
      visits.push({ hosts, survey: seen });
    }
  }
  return { hosts: settings.hosts, visits, eras: visitor.eras };
}
