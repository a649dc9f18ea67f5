import { type Finding, HostError } from "@extgen/sdk/internal";
import type { Tool } from "@modelcontextprotocol/client";
import type { Browser } from "playwright-core";
import { createHost } from "../../core/create-host.js";
import { familyOf, type ProfileName, profileOf } from "../../core/registry.js";
import type { View } from "../../core/view.js";
import type { FrameSite } from "../../dev/bare-frames.js";
import { documentFindings } from "../document/judge.js";
import { toolSubject } from "../findings.js";
import type { Settings } from "../options.js";
import type { Survey } from "../survey.js";
import { renderFindings } from "./findings.js";
import { type Observation, observe } from "./observe.js";
import { Replay, type Upstream } from "./replay.js";

export interface Rendering {
  readonly findings: readonly Finding[];
  /** Whether it connected and drew something. */
  readonly starts: boolean;
  /** Whether it also got every answer that it needs. */
  readonly works: boolean;
  readonly pictures: Partial<Record<"light" | "dark" | "phone", Buffer | undefined>>;
}

/** For a host that states no limit of its own. */
const defaultHandshakeMs = 10_000;

/** All that an App can tell of its host. */
const surroundingsOf = (profile: ProfileName, { tool, resource, capabilities, context }: View): string =>
  JSON.stringify([
    familyOf(profile).name,
    tool.name,
    resource.contentSecurityPolicy,
    profileOf(profile).frame.sandbox,
    capabilities,
    context,
  ]);

/** Renders the Apps that one connection saw. */
export class Renderer {
  readonly #renderings = new Map<string, Promise<Rendering>>();

  constructor(
    private readonly settings: Settings,
    private readonly browser: Browser,
    private readonly site: FrameSite,
    private readonly survey: Survey,
    private readonly upstream: Upstream,
  ) {}

  /** Hosts that an App can't tell apart get the same rendering. One that refuses to launch it gives its error. */
  async render(profile: ProfileName, tool: Tool): Promise<Rendering | HostError> {
    return this.#launched(profile, tool, "light", (view, look) => {
      const key = surroundingsOf(profile, view);
      const rendering = this.#renderings.get(key) ?? this.#judge(profile, view, look);
      this.#renderings.set(key, rendering);
      return rendering;
    });
  }

  async #judge(
    profile: ProfileName,
    view: View,
    look: () => Promise<[Observation, Replay]>,
  ): Promise<Rendering> {
    const { survey, settings } = this;
    const { frame } = profileOf(profile);
    const [seen, replay] = await look();
    const hasResult = survey.results.has(view.tool.name);
    const findings = renderFindings(seen, {
      subject: toolSubject(view.tool.name),
      hasResult,
      held: [...replay.held],
      needsHandshake: frame.handshakeMs !== undefined,
      known: documentFindings(view.resource.uri, survey, frame).flatMap(({ addresses }) => addresses),
    });
    const starts = seen.handshake === "done" && seen.frame === "drawn";
    const works = starts && hasResult && replay.held.size === 0;
    if (settings.render !== "screenshots" || seen.frame === "frozen")
      return { findings, starts, works, pictures: {} };
    // Launched anew, since many Apps read the theme only as they start.
    const tool = survey.tools.find(({ name }) => name === view.tool.name) ?? view.tool;
    const dark = await this.#launched(
      profile,
      tool,
      "dark",
      async (_view, lookAgain) => (await lookAgain())[0],
    );
    const pictures = {
      light: seen.picture,
      phone: seen.phonePicture,
      dark: dark instanceof HostError ? undefined : dark.picture,
    };
    return { findings, starts, works, pictures };
  }

  async #launched<T>(
    profile: ProfileName,
    tool: Tool,
    theme: "light" | "dark",
    use: (view: View, look: () => Promise<[Observation, Replay]>) => Promise<T>,
  ): Promise<T | HostError> {
    const { survey, settings, site } = this;
    const replay = new Replay(survey, tool, this.upstream);
    const outcome = survey.results.get(tool.name);
    const host = createHost({
      profile,
      server: replay.createServer,
      hostContext: { theme },
      specs: survey.specs,
      logSize: 0,
    });
    try {
      const view = await host.launch(tool.name, outcome?.args).catch((error: unknown) => {
        if (error instanceof HostError) return error;
        throw error;
      });
      if (view instanceof HostError) return view;
      replay.isLaunched = true;
      return await use(view, async () => {
        const shown = await site.show(host, view, { withoutResult: !outcome });
        const { timeout, render } = settings;
        const handshakeMs = Math.min(profileOf(profile).frame.handshakeMs ?? defaultHandshakeMs, timeout);
        const withPhone = render === "screenshots" && theme === "light";
        try {
          return [
            await observe(this.browser, shown, replay, { theme, handshakeMs, timeout, withPhone }),
            replay,
          ];
        } finally {
          shown.close();
        }
      });
    } finally {
      await host.close();
    }
  }
}
