import { limits } from "@extgen/sdk/openwork";
import type { FamilyPreview, Panels, PreviewPage } from "../../dev/family.js";
import type { Card, Command, Section } from "../../dev/panels.js";
import type { OpenWorkHost } from "../openwork-host.js";
import type { OpenWorkView } from "../openwork-view.js";
import { surfaces } from "../surfaces.js";
import { frameHooks } from "./frame.js";

const leaseBadges = {
  live: { label: "live", tone: "good" },
  expired: { label: "lease expired", tone: "bad" },
  released: { label: "lease released" },
  none: { label: "read-only" },
} as const;

function cardOf(host: OpenWorkHost, view: OpenWorkView, page: PreviewPage): Card {
  const { tile, writable } = surfaces[view.surface];
  const { tool, arguments: args, result, lease, refreshMetadata } = view;
  const button = (label: string, tooltip: string, replace: () => Promise<OpenWorkView>): Command => ({
    label,
    tooltip,
    run: () => page.replace(view, replace),
  });
  const refresh = async () => (await view.refresh()).view;
  async function remount(): Promise<OpenWorkView> {
    const next = await host.launch(tool.name, args, { ...view.scope, result });
    return writable || !next.lease ? next : next.restore();
  }
  return {
    badge: leaseBadges[lease?.state ?? "none"],
    buttons: [
      refreshMetadata && button("Refresh", "Refresh in place, as the dashboard does by itself", refresh),
      tile && button("Run", "Launch again, with a new lease", () => view.run()),
      lease && button(tile ? "Cache" : "Archive", "Show its saved, read-only form", () => view.restore()),
    ].filter((command) => typeof command === "object"),
    remount,
    rerun: writable && !tile ? () => host.launch(tool.name, args) : undefined,
  };
}

const leases = (host: OpenWorkHost): Section => ({
  title: "Leases",
  isBelowTools: true,
  rows: [
    {
      icon: "arrow",
      label: `Skip ${limits.leaseMs / 60_000} minutes`,
      run: () => host.advance(limits.leaseMs),
    },
  ],
  hint: "An App loses its tools when its lease ends.",
});

function panels(host: OpenWorkHost, page: PreviewPage): Panels<OpenWorkView> {
  const { tile, writable } = surfaces[host.surface];
  return {
    layout: tile ? "tiles" : "chat",
    advice: writable
      ? "An App's call that is not read-only needs a real click or key press in the App."
      : "Apps are read-only here: they can't call tools or open links.",
    sidebar: () => (writable ? [leases(host)] : []),
    card: (view) => cardOf(host, view, page),
  };
}

export const preview: FamilyPreview<OpenWorkHost> = { frame: frameHooks, panels };
