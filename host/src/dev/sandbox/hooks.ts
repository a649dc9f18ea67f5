import type { Params } from "@extgen/sdk/internal";
import type { Csp } from "../../core/csp.js";
import type { Refusal } from "../../core/recorder.js";

/** A tool that an App registers through WebMCP. */
export interface PageTool {
  readonly name: string;
  readonly description: string;
  execute(input: Params, context: { signal: AbortSignal }): unknown;
}

export interface PageToolRegistry {
  /** Aborting `signal` withdraws the tool. */
  registerTool(tool: PageTool, options: { signal: AbortSignal }): void;
}

/** What a family adds to the frame of one view. */
export interface FrameHooks {
  /** With this, the App has `document.modelContext`. */
  readonly pageTools?: PageToolRegistry | undefined;
  /** Runs after the view has got a click. What it returns goes in the log. */
  onClick?(trusted: boolean): string | undefined;
  /** The focus has left the App, or the App has gone. */
  onBlur?(): void;
  /** Whether a result is the user's own data. That is never masked, since the App would save the mask. */
  isUserData?(result: Params): boolean;
  /** Why the host would refuse `origin` in that list of a CSP. Undefined if it would take it. */
  whyNotDeclare?(origin: string, list: keyof Csp): string | undefined;
  /** What to do about a refusal of the App's request, in place of the host's own advice. */
  fixFor?(refusal: Refusal): string | undefined;
}
