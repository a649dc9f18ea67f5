import type { ChatGPTOptions } from "../chatgpt/chatgpt-host.js";
import type { ProfileName } from "../core/create-host.js";

type HostSettings = "server" | "protocol" | "timeout" | "disable" | "plugin" | "registered" | "maxWriteBytes";

export interface PreviewOptions extends Pick<ChatGPTOptions, HostSettings> {
  /** The host that the page starts in. Defaults to `chatgpt-desktop`. */
  profile?: ProfileName;
  /** Defaults to a free one. */
  port?: number;
  /** The folder whose files can be opened, and saved by the App. Defaults to none. */
  folder?: string;
  /** Apps are told that no file of the folder is writable. */
  readOnly?: boolean;
  /** A tool whose App is launched each time that a host starts. */
  launch?: { tool: string; args?: Record<string, unknown> };
  /** Gives up a start that is still waiting for the server. */
  signal?: AbortSignal;
}
