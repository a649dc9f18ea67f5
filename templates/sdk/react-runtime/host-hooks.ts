import { useCallback, useLayoutEffect } from "react";
import { applyHostStyles, type DisplayMode, type Feature, type HostContext } from "../app/index.js";
import { useListener, useLive } from "./live.js";
import { useApp } from "./provider.js";

const noContext: HostContext = {};

/** The host's theme, locale, display mode and the rest. */
export const useHostContext = (): HostContext => useLive(useApp().hostContext) ?? noContext;

/** Keeps the page in the host's theme, style variables and fonts. Call it once, near the root. */
export function useHostStyles(): void {
  const { hostContext } = useApp();
  // Before the first paint, so that a dark host shows no light flash.
  useLayoutEffect(() => applyHostStyles({ hostContext }), [hostContext]);
}

export function useSupports(feature: Feature): boolean | undefined {
  // An answer changes only with the context, which first comes when the app connects.
  useHostContext();
  return useApp().supports(feature);
}

export interface DisplayModeState {
  readonly mode: DisplayMode;
  /** The modes that the host says it has. */
  readonly available: readonly DisplayMode[];
  /** Resolves to the mode that the host chose, which may be the one that it had. */
  readonly request: (mode: DisplayMode) => Promise<DisplayMode>;
}

export function useDisplayMode(): DisplayModeState {
  const { requestDisplayMode } = useApp();
  const { displayMode: mode = "inline", availableDisplayModes: available = [mode] } = useHostContext();
  const request = useCallback(
    async (wanted: DisplayMode) => (await requestDisplayMode({ mode: wanted })).mode,
    [requestDisplayMode],
  );
  return { mode, available, request };
}

/** Runs `handler` when the host is about to remove the app, and has the host wait for it. */
export function useTeardown(handler: () => unknown): void {
  useListener(useApp().onTeardown, handler);
}
