import { batch, signal } from "@preact/signals";
import type { ResourceContents } from "@modelcontextprotocol/client";
import type { LogLine } from "../protocol/messages.js";
import type { PageState, ShownTool, ShownView } from "../protocol/state.js";

export const state = signal<PageState | undefined>(undefined);
export const lines = signal<readonly LogLine[]>([]);
export const connection = signal<"connecting" | "open" | "taken-over" | "closed">("connecting");
/** How many actions wait for their answer. */
export const pending = signal(0);
export const notice = signal<{ readonly text: string; readonly failed: boolean } | undefined>(undefined);

// What follows is the page's alone. The host knows nothing of it.

/** The fullscreen view in front. Without one, the conversation shows. */
export const chosenView = signal<string | undefined>(undefined);
export const settingsOpen = signal(false);
export const argumentsWanted = signal<
  { readonly tool: ShownTool; run(args: Record<string, unknown>): void } | undefined
>(undefined);
export const previewed = signal<
  { readonly title: string; readonly contents: readonly ResourceContents[] } | undefined
>(undefined);

export const viewsOf = (page: PageState | undefined): ShownView[] =>
  page?.timeline.filter((item) => item.kind === "view") ?? [];

export const isInThread = ({ host }: PageState, item: { thread?: string }): boolean =>
  host.family !== "chatgpt" || item.thread === host.thread;

/** The views that have a tab in the active thread. */
export const tabsOf = (page: PageState | undefined): ShownView[] =>
  viewsOf(page).filter((view) => page && view.displayMode === "fullscreen" && isInThread(page, view));

export const frontView = (page: PageState): ShownView | undefined =>
  tabsOf(page).find(({ id }) => id === chosenView.value);

export function receiveState(next: PageState): void {
  const isSameHost = state.value?.run === next.run;
  const known = new Set(isSameHost ? tabsOf(state.value).map(({ id }) => id) : []);
  batch(() => {
    if (!isSameHost) {
      settingsOpen.value = false;
      chosenView.value = argumentsWanted.value = previewed.value = notice.value = undefined;
    }
    chosenView.value = tabsOf(next).findLast(({ id }) => !known.has(id))?.id ?? chosenView.value;
    state.value = next;
  });
}
