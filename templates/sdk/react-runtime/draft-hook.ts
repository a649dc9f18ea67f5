import type { Draft, DraftActions, DraftState } from "../app-runtime/draft-types.js";
import { useLive } from "./live.js";

export type DraftView = DraftState & DraftActions;

/** The state and the actions of a draft, in one object. */
export function useDraft(draft: Draft): DraftView;
export function useDraft(draft: Draft | undefined): DraftView | undefined;
export function useDraft(draft: Draft | undefined): DraftView | undefined {
  const state = useLive(draft);
  return draft && state && { ...draft, ...state };
}
