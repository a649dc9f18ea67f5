import type { McpUiDisplayMode } from "@modelcontextprotocol/ext-apps/app-bridge";
import type { ShownField } from "../../chatgpt/forms/fields.js";
import type { Origin } from "../../chatgpt/instance.js";
import type { SettingsSection } from "../../chatgpt/settings/layout.js";
import type { ProfileName } from "../../core/create-host.js";
import type { ViewState } from "../../core/view-setup.js";
import type { Surface } from "../../openwork/surfaces.js";

export interface ShownTool {
  readonly name: string;
  readonly title: string;
  readonly description: string | undefined;
  readonly hasApp: boolean;
  /** JSON to start from. Undefined when the tool takes no arguments. */
  readonly sample: string | undefined;
  /** Its input schema, as JSON. */
  readonly schema: string | undefined;
}

export interface ShownEntrypoint {
  readonly type: "global" | "thread" | "file";
  readonly tool: string;
  readonly title: string;
  readonly icon: string | undefined;
}

/** What the server offers. It is read when the host connects, and again when its tools change. */
export interface Catalogue {
  readonly server: { readonly name: string; readonly protocol: string };
  readonly tools: readonly ShownTool[];
  readonly entrypoints: readonly ShownEntrypoint[];
  /** Undefined without a folder. */
  readonly folder: { readonly name: string; readonly files: readonly ShownFile[] } | undefined;
  readonly offers: Readonly<Partial<Record<Offer, boolean>>>;
}

export type Offer = "files" | "deepLinks" | "mentions" | "settings" | "onboarding";

export interface ShownFile {
  readonly path: string;
  readonly hasViewer: boolean;
}

export interface ShownView {
  readonly kind: "view";
  readonly id: string;
  readonly tool: string;
  readonly title: string;
  readonly state: ViewState;
  readonly address: string;
  readonly sandbox: string;
  readonly height: number | undefined;
  readonly border: boolean;
  readonly displayMode: McpUiDisplayMode;
  readonly displayModes: readonly McpUiDisplayMode[];
  readonly lastLink: string | undefined;
  /** The first thing that went wrong in its frame. */
  readonly problem: string | undefined;
  readonly thread?: string;
  readonly origin?: Origin;
  readonly deepLink?: string | undefined;
  readonly lease?: "live" | "expired" | "released" | "none";
  readonly refreshes?: boolean;
}

export interface Chip {
  readonly id: string;
  readonly label: string;
  /** Ordinary text, as opposed to a labelled item. */
  readonly isText?: boolean;
  readonly image?: string | undefined;
}

export interface ShownMessage {
  readonly kind: "message";
  readonly id: string;
  readonly thread: string;
  readonly from: "user" | "app" | "onboarding";
  readonly items: readonly Chip[];
  /** JSON of what a model would get. */
  readonly forModel: string;
}

/** A tool call that mounted no App. */
export interface ShownCall {
  readonly kind: "call";
  readonly id: string;
  readonly thread: string;
  readonly tool: string;
  readonly text: string;
  readonly failed: boolean;
}

export type TimelineItem = ShownView | ShownMessage | ShownCall;

export interface ShownSettings {
  readonly groups: readonly SettingsSection[];
  readonly values: Readonly<Record<string, unknown>>;
  readonly buttons: readonly { tool: string; status: "running" | "done" | "failed"; tooltip?: string }[];
}

export interface ShownForm {
  readonly id: string;
  readonly message: string;
  readonly fields: readonly ShownField[];
}

export interface ChatGPTState {
  readonly family: "chatgpt";
  readonly isPhone: boolean;
  readonly thread: string;
  readonly threads: readonly { readonly id: string; readonly title: string }[];
  readonly draft: readonly Chip[];
  readonly context: readonly { readonly title: string; readonly attachments: readonly Chip[] }[];
  /** JSON of the context that a model would get. Undefined when there is none. */
  readonly contextForModel: string | undefined;
  readonly settings: ShownSettings | undefined;
  readonly forms: readonly ShownForm[];
  readonly pageTools: readonly ShownTool[];
}

export interface OpenWorkState {
  readonly family: "openwork";
  readonly surface: Surface;
  readonly leaseMinutes: number;
}

/** All that the page draws, apart from the log. */
export interface PageState {
  /** Counts the hosts of this run, whose ids all start over. */
  readonly run: number;
  readonly profile: ProfileName;
  readonly profiles: readonly { readonly name: ProfileName; readonly title: string }[];
  readonly catalogue: Catalogue | undefined;
  /** Why there is no catalogue. */
  readonly failure: string | undefined;
  /** The server has ended the connection. */
  readonly isLost: boolean;
  readonly timeline: readonly TimelineItem[];
  readonly host: ChatGPTState | OpenWorkState;
}
