export const framePath = "/frame/";

/** What the host's profile lets a frame do. */
export interface FrameFeatures {
  /** The tokens of the `sandbox` attribute. Never `allow-same-origin`. */
  readonly sandbox: string;
  readonly modelContext: boolean;
}

/** What the frame script tells the host. */
export type Signal =
  | { type: "hello" | "click" | "scripted-click" | "blur" | "form-blocked" }
  | { type: "csp"; directive: string; blocked: string; isRelative: boolean }
  | { type: "script-error"; message: string; stack?: string }
  | { type: "register-tool"; id: number; tool: unknown }
  | { type: "withdraw-tool"; id: number }
  | { type: "tool-answer"; call: number; result?: unknown; error?: string };

/** What the host tells the frame script. */
export type Order =
  | { type: "tool-registered"; id: number; error?: { name: string; message: string } }
  | { type: "call-tool"; id: number; call: number; input: unknown };

/** The frame script and the App post from one window. Only the script knows `seal`. */
export interface SealedSignal {
  readonly seal: string;
  readonly signal: Signal;
}
