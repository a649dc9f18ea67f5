import * as slots from "../openai/slots.js";
import type { DisplayModes, Entrypoint, ToolUi } from "../openai/types/index.js";
import { ExtensionError } from "../runtime/errors.js";
import { keyOf } from "../runtime/slot-access.js";
import { defined } from "./defined.js";
import { enforce } from "./enforce.js";
import { quoted } from "./finding.js";
import type { Frozen } from "./frozen.js";
import { lintTool } from "./lint-tool.js";
import { lintUiContents } from "./lint-ui.js";

export type UiUri = `ui://${string}`;

export interface AppToolMetadata {
  /** The app that shows the tool's result. */
  resourceUri?: UiUri;
  /** Who may call the tool. An entrypoint opens whatever this says. */
  visibility?: readonly ("model" | "app")[];
  entrypoints?: Frozen<Entrypoint[]>;
}

function assertUiUri(uri: string): void {
  if (uri.startsWith("ui://") && URL.canParse(uri)) return;
  throw new ExtensionError("invalid-declaration", `An app needs a ui:// URI, and ${quoted(uri)} is none.`);
}

type Meta = Record<string, unknown>;

/** `meta` with the defined fields of `added` laid over what it has at `key`. */
function extended(meta: Meta, key: string, added: object): Meta {
  const fields = defined(added);
  if (Object.keys(fields).length === 0) return meta;
  const copy = Object.assign({}, meta);
  copy[key] = Object.assign({}, meta[key], fields);
  return copy;
}

/** Lays what is declared over a tool's own `_meta`, which keeps its other keys. */
export function mergeToolMeta(
  { resourceUri, visibility, entrypoints }: AppToolMetadata,
  meta: Meta = {},
): Meta {
  if (resourceUri !== undefined) assertUiUri(resourceUri);
  const toolUi: Frozen<ToolUi> = { entrypoints };
  return extended(extended(meta, "ui", { resourceUri, visibility }), keyOf(slots.toolUi), toolUi);
}

/** The `_meta` of an app's tool, for `registerTool` of any SDK version. Throws when it breaks the spec. */
export function appToolMeta(declared: AppToolMetadata): Meta {
  const _meta = mergeToolMeta(declared);
  enforce(lintTool({ name: declared.resourceUri, _meta }));
  return _meta;
}

/** What a host reads beside an app's HTML. */
export interface UiMetadata {
  /** The origins that the app may reach. With none, it reaches nothing. */
  csp?: Partial<
    Record<"connectDomains" | "resourceDomains" | "frameDomains" | "baseUriDomains", readonly string[]>
  >;
  permissions?: Partial<
    Record<"camera" | "microphone" | "geolocation" | "clipboardWrite", Record<string, never>>
  >;
  domain?: string;
  prefersBorder?: boolean;
  /** With none, the app opens inline. With any, it opens fullscreen unless they say otherwise. */
  displayModes?: Frozen<DisplayModes>;
  _meta?: Meta;
}

export type UiContents = { uri: UiUri; mimeType: string; text: string; _meta?: Meta };

/** The one item of an app's `resources/read` result, for any SDK version. Throws when it breaks the spec. */
export function uiContents(declared: UiMetadata & { uri: UiUri; html: string }): UiContents {
  const { uri, html, displayModes, csp, permissions, domain, prefersBorder, _meta } = declared;
  assertUiUri(uri);
  if (typeof html !== "string") {
    throw new ExtensionError(
      "invalid-declaration",
      `The html of ${uri} must be a string. Read a file as "utf8", and await it.`,
    );
  }
  const meta = extended(_meta ?? {}, "ui", { csp, permissions, domain, prefersBorder });
  // Even an empty object changes how the app opens, so it is kept.
  const whole = displayModes ? { ...meta, [keyOf(slots.displayModes)]: displayModes } : meta;
  const contents = {
    uri,
    mimeType: "text/html;profile=mcp-app",
    text: html,
    ...(Object.keys(whole).length > 0 && { _meta: whole }),
  };
  enforce(lintUiContents(contents));
  return contents;
}
