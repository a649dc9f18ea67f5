import type { AppOperation } from "../runtime/descriptors.js";
import { noIssues } from "../runtime/issue.js";
import type { Connection } from "./connection.js";
import type { Params } from "./inbox.js";
import { notifier, requester } from "./operations.js";

export const protocolVersion = "2026-01-26";
export type DisplayMode = "inline" | "fullscreen" | "pip";
export interface AppCapabilities {
  experimental?: Record<string, object>;
  availableDisplayModes?: DisplayMode[];
}
export interface HostInfo {
  name: string;
  version: string;
}
export type HostCapabilities = Record<string, object | undefined>;
export interface HostContext {
  [key: string]: unknown;
  theme?: "light" | "dark";
  styles?: { variables?: Record<string, string | undefined>; css?: { fonts?: string } };
  displayMode?: DisplayMode;
  availableDisplayModes?: DisplayMode[];
  locale?: string;
  timeZone?: string;
  platform?: "web" | "desktop" | "mobile";
}
export interface InitializeParams {
  appInfo: HostInfo;
  appCapabilities: AppCapabilities;
  protocolVersion: string;
}
export interface InitializeResult {
  hostInfo: HostInfo;
  hostCapabilities: HostCapabilities;
  hostContext: HostContext;
}

const check = () => noIssues;
const operation = <P, R = Params>(method: string, key?: string): AppOperation<P, R> => ({
  method,
  params: check,
  capability: key ? { path: [key], check } : undefined,
});

export const createClient = (c: Connection) => ({
  openLink: requester(c, operation<{ url: string }>("ui/open-link", "openLinks")),
  downloadFile: requester(c, operation<{ contents: object[] }>("ui/download-file", "downloadFile")),
  sendMessage: requester(c, operation<{ role: "user"; content: object[] }>("ui/message", "message")),
  updateModelContext: requester(
    c,
    operation<{ content?: object[]; structuredContent?: Params }>(
      "ui/update-model-context",
      "updateModelContext",
    ),
  ),
  requestDisplayMode: requester(
    c,
    operation<{ mode: DisplayMode }, { mode: DisplayMode }>("ui/request-display-mode"),
  ),
  readResource: requester(
    c,
    operation<{ uri: string }, { contents: Params[] }>("resources/read", "serverResources"),
  ),
  sendLog: notifier(
    c,
    operation<{ level: string; data: unknown; logger?: string }>("notifications/message", "logging"),
  ),
  sendSizeChanged: notifier(
    c,
    operation<{ width?: number; height?: number }>("ui/notifications/size-changed"),
  ),
  requestTeardown: notifier(c, operation<{}>("ui/notifications/request-teardown")),
});
export type Client = ReturnType<typeof createClient>;
