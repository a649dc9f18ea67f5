import { limits } from "@extgen/sdk/openwork";
import { ChatGPTHost } from "../../chatgpt/chatgpt-host.js";
import { ChatGPTView } from "../../chatgpt/chatgpt-view.js";
import { profiles, profileTitle } from "../../core/create-host.js";
import type { View } from "../../core/view.js";
import { OpenWorkView } from "../../openwork/openwork-view.js";
import { surfaces } from "../../openwork/surfaces.js";
import type { PageState, ShownView } from "../protocol/state.js";
import type { Frame } from "../session/frame.js";
import type { Run } from "../session/run.js";
import { chatgptState, messagesOf } from "./chatgpt-state.js";

function particularsOf(view: View): Partial<ShownView> {
  if (view instanceof OpenWorkView) {
    return { lease: view.lease?.state ?? "none", refreshes: view.refreshMetadata !== undefined };
  }
  if (!(view instanceof ChatGPTView)) return {};
  const { thread, origin, deepLink, file, title } = view;
  return { thread: thread.id, origin, deepLink, title: file?.name ?? title };
}

const shownView = ({ view, address, features, problem }: Frame): ShownView => ({
  kind: "view",
  id: view.id,
  tool: view.tool.name,
  title: view.title,
  state: view.state,
  address,
  sandbox: features.sandbox,
  height: view.height,
  border: view.resource.prefersBorder ?? true,
  displayMode: view.displayMode,
  displayModes: view.context.availableDisplayModes ?? [],
  lastLink: view.openedLinks.at(-1),
  problem,
  ...particularsOf(view),
});

export function pageState(run: Run, runCount: number): PageState {
  const { host, catalogue, failure, isLost } = run;
  const isChatGPT = host instanceof ChatGPTHost;
  const items = [
    ...run.frames.map(shownView),
    ...(isChatGPT ? host.threads.flatMap(messagesOf) : []),
    ...run.calls.toArray(),
  ];
  return {
    run: runCount,
    profile: run.profile,
    profiles: profiles.map((name) => ({ name, title: profileTitle(name) })),
    catalogue,
    failure,
    isLost,
    timeline: items
      .map((item) => ({ item, place: run.placeOf(item.id) }))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item),
    host: isChatGPT
      ? chatgptState(host)
      : { family: "openwork", surface: surfaces[host.surface], leaseMinutes: limits.leaseMs / 60_000 },
  };
}
