import { HostError } from "@extgen/sdk/internal";
import type { Browser } from "playwright-core";
import { printable } from "../core/printable.js";
import { Secrets } from "../core/secrets.js";
import { Interrupted } from "./attempt.js";
import type { Results } from "./caller.js";
import { judgeServer, loadParticipants } from "./judge-server.js";
import { type CheckOptions, type Settings, settle } from "./options.js";
import type { CheckReport, Severity } from "./report.js";
import { Verdicts } from "./verdicts.js";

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

async function check(
  options: CheckOptions,
  settings: Settings,
  browser: Browser | undefined,
): Promise<CheckReport> {
  const { hosts } = settings;
  const participants = await loadParticipants(settings);
  const conclusions = await Promise.all(participants.flatMap(({ check }) => check.prepare?.(options) ?? []));
  const clean = cleanerFor(settings);
  const verdicts = new Verdicts(hosts);
  const results: Results = new Map();
  const seen = await judgeServer(settings, participants, verdicts, results).catch((error: unknown) => {
    throw located(error, clean);
  });
  for (const conclude of conclusions) conclude(verdicts, seen);
  const { eras, visits } = seen;
  const called = new Set(results.keys());
  const screenshots =
    browser &&
    (await (
      await import("./render/index.js")
    ).renderApps(settings, browser, visits, verdicts, (tool) => called.add(tool)));

  const { grid, findings } = verdicts.close(clean);
  const count = (wanted: Severity) => findings.filter(({ severity }) => severity === wanted).length;
  const { implementation, kind = "in-process" } = eras.modern ?? eras.legacy ?? {};
  const report = {
    server: {
      name: implementation && clean(implementation.name),
      version: implementation && clean(implementation.version),
      transport: kind,
      protocolVersions: [eras.modern, eras.legacy].flatMap((info) => info?.protocolVersion ?? []),
      tools: visits[0]?.survey.tools.length ?? 0,
    },
    hosts,
    grid,
    findings,
    counts: { error: count("error"), warning: count("warning"), note: count("note") },
    called: [...called].sort().map(clean),
  };
  if (!screenshots || settings.render !== "screenshots") return report;
  return {
    ...report,
    screenshots: screenshots.map((shots) => ({
      ...shots,
      app: clean(shots.app),
      subjects: shots.subjects.map(clean),
    })),
  };
}

/**
 * Finds what each host would refuse or lack. It rejects with a `HostError` when the options are wrong,
 * when there is no browser to render with, or when the server is unreachable, wants a login or hangs.
 */
export async function checkServer(options: CheckOptions): Promise<CheckReport> {
  const settings = settle(options);
  // First, so that no tool has run if there is none.
  const browser = settings.render
    ? await (await import("./render/browser.js")).launchBrowser(settings.browser)
    : undefined;
  try {
    return await check(options, settings, browser);
  } finally {
    await browser?.close();
  }
}
