import type { FromFrame, ShownFrame, ToFrame } from "./frame.js";
import type { PageState } from "./state.js";

export interface LogLine {
  readonly id: number;
  readonly time: number;
  readonly level: "info" | "warning" | "error";
  /** A route such as "app → host", or a mark such as "CSP". */
  readonly tag: string;
  readonly title: string;
  readonly summary: string;
  readonly detail: string | undefined;
  /** `detail` is only the start, and the page asks for the whole when the line is opened. */
  readonly isCut: boolean;
}

export const maxLogLines = 1000;

/** The code with which a page's socket is closed when another page connects. */
export const takenOver = 4000;

export type ToPage =
  | ToFrame
  | { type: "state"; state: Partial<PageState> }
  | { type: "log"; lines: readonly LogLine[] }
  | { type: "answer"; id: number; value?: unknown; error?: string }
  /** The whole state of a bare page. */
  | { type: "bare"; frame: ShownFrame; title: string; height: number | undefined; theme: string };

export type FromPage = FromFrame | { type: "action"; id: number; handle: string; input?: unknown };
