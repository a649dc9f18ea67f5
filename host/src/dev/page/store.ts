import type { ResourceContents } from "@modelcontextprotocol/client";
import { batch, signal } from "@preact/signals";
import type { ArgumentsForm } from "../protocol/fields.js";
import type { LogLine } from "../protocol/messages.js";
import type { PageState } from "../protocol/state.js";

export const state = signal<PageState | undefined>(undefined);
export const lines = signal<readonly LogLine[]>([]);
export const connection = signal<"connecting" | "open" | "taken-over" | "closed">("connecting");

// What follows is the page's alone. The host knows nothing of it.

/** The user's actions that wait for their answer. */
export const pending = signal<readonly { readonly handle: string; readonly input: string | undefined }[]>([]);
export const notice = signal<{ readonly text: string; readonly failed: boolean } | undefined>(undefined);
export const argumentsWanted = signal<
  { readonly form: ArgumentsForm; readonly run: (args: Record<string, unknown>) => void } | undefined
>(undefined);
export const previewed = signal<
  { readonly title: string; readonly contents: readonly ResourceContents[] } | undefined
>(undefined);

export const isPending = (handle: string): boolean =>
  pending.value.some((action) => action.handle === handle);

export function showFailure(text: string): void {
  notice.value = { text, failed: true };
}

/** The first state has every part. */
export function receiveState(parts: Partial<PageState>): void {
  batch(() => {
    if (parts.run !== undefined) argumentsWanted.value = previewed.value = notice.value = undefined;
    state.value = { ...state.value, ...parts } as PageState;
  });
}
