import { type Finding, HostError } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import pMap from "p-map";
import type { Browser } from "playwright-core";
import { familyOf, type ProfileName } from "../../core/registry.js";
import { isVisibleTo, uiUriOf } from "../../core/ui-resource.js";
import { serveFrames } from "../../dev/bare-frames.js";
import { Connector } from "../connector.js";
import type { Visit } from "../family.js";
import { resourceSubject, toolSubject } from "../findings.js";
import type { Settings } from "../options.js";
import type { Screenshots } from "../report.js";
import type { Survey } from "../survey.js";
import { appRow, type Verdicts } from "../verdicts.js";
import { Renderer, type Rendering } from "./renderer.js";

/** An App spends most of its start waiting, so a few at once are faster even on two cores. */
const concurrency = 3;

/** The tools that open an App. A helper that only its App may call opens none. */
function openingTools({ tools, scans, results }: Survey): Tool[] {
  const apps = tools.filter((tool) => scans.get(uiUriOf(tool) ?? ""));
  const opened = new Set(apps.filter((tool) => isVisibleTo("model", tool)).map(uiUriOf));
  return apps.filter(
    (tool) => isVisibleTo("model", tool) || results.has(tool.name) || !opened.has(uiUriOf(tool)),
  );
}

const notRendered = ({ name }: Tool, reason: string): Finding => ({
  rule: "not-examined",
  severity: "warning",
  subject: toolSubject(name),
  message: `Its App was not seen working. ${reason}`,
  fix: "Try it in the real host.",
});

async function record(
  verdicts: Verdicts,
  survey: Survey,
  host: ProfileName,
  tool: Tool,
  outcome: Rendering | HostError,
) {
  const row = appRow(tool.name);
  if (outcome instanceof HostError) {
    // The rule that made the host refuse has usually been reported.
    const isExplained = ["error", "warning"].includes(verdicts.statusOf(row, host) ?? "");
    const refusal = { ...notRendered(tool, outcome.message), fix: outcome.fix ?? "Let its tool succeed." };
    return verdicts.record(row, [host], isExplained ? [] : [refusal]);
  }
  const scan = survey.scans.get(uiUriOf(tool) ?? "");
  const excuse = !outcome.starts && scan && (await familyOf(host).check?.())?.notSimulated?.(scan);
  verdicts.record(row, [host], excuse ? [notRendered(tool, excuse)] : outcome.findings);
  if (outcome.works) verdicts.markSeen(row, host);
}

function screenshotsOf(tool: Tool, hosts: ProfileName[], { pictures }: Rendering): Screenshots {
  const [light, dark, phone] = [pictures.light, pictures.dark, pictures.phone].map((png) =>
    png?.toString("base64"),
  );
  const subjects = [toolSubject(tool.name), resourceSubject(uiUriOf(tool) ?? "")];
  return { app: tool.name, subjects, hosts, light, dark, phone };
}

/** Runs each App under each host that would open it, and records what happened. */
export async function renderApps(
  settings: Settings,
  browser: Browser,
  visits: readonly Visit[],
  verdicts: Verdicts,
  onCall: (tool: string) => void,
): Promise<Screenshots[]> {
  const { callReadOnly, signal, onProgress } = settings;
  const plans = visits.map(({ hosts, survey }) => ({
    survey,
    jobs: openingTools(survey).flatMap((tool) =>
      hosts
        .filter((host) => verdicts.statusOf(appRow(tool.name), host) !== "unsupported")
        .map((host) => ({ tool, host })),
    ),
  }));
  const total = plans.reduce((sum, { jobs }) => sum + jobs.length, 0);
  let started = 0;
  const shown = new Map<Rendering, { tool: Tool; hosts: ProfileName[] }>();
  const connector = new Connector(settings, false);
  const site = await serveFrames(settings.server);
  try {
    for (const { survey, jobs } of plans) {
      if (!jobs[0]) continue;
      // It connects only if an App asks for something that the survey didn't.
      await connector.use(
        jobs[0].host,
        survey.info.era === "legacy" ? "legacy" : "auto",
        async ({ host: { server } }) => {
          const renderer = new Renderer(settings, browser, site, survey, { server, callReadOnly, onCall });
          const render = async (job: (typeof jobs)[number]) => {
            onProgress(`Rendering ${++started} of ${total}`);
            return { ...job, outcome: await renderer.render(job.host, job.tool) };
          };
          for (const { host, tool, outcome } of await pMap(jobs, render, { concurrency, signal })) {
            await record(verdicts, survey, host, tool, outcome);
            if (!(outcome instanceof HostError))
              shown.set(outcome, { tool, hosts: [...(shown.get(outcome)?.hosts ?? []), host] });
          }
        },
      );
    }
  } finally {
    await site.close();
  }
  const rank = ({ hosts: [host] }: Screenshots) => settings.hosts.findIndex((each) => each === host);
  return [...shown]
    .map(([rendering, { tool, hosts }]) => screenshotsOf(tool, hosts, rendering))
    .sort((a, b) => a.app.localeCompare(b.app, "en") || rank(a) - rank(b));
}
