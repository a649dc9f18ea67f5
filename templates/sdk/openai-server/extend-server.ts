import type { McpServer, RegisteredTool } from "@modelcontextprotocol/server";
import {
  type AppToolConfig,
  type AppToolHandler,
  type EntrypointArguments,
  type EntrypointConfig,
  type Entrypoints,
  registerAppTool,
  type Schema,
} from "./app-tools.js";
import { CheckedTools } from "./checked-tools.js";
import { ServerError } from "./errors.js";
import { enableForms, type FormHelpers } from "./forms.js";
import { moment } from "./memory-store.js";
import { type MentionsConfig, registerMentions } from "./mentions.js";
import { assertKnownHosts } from "./named-hosts.js";
import type { ServerOptions } from "./options.js";
import { registerSettings, type Settings } from "./settings.js";
import type { SettingFields, SettingsConfig, SettingValues } from "./settings-declaration.js";
import { type RegisteredUi, registerUi, type UiConfig } from "./ui-resources.js";

export interface ExtendedServer extends FormHelpers {
  /** Serves an app's HTML as a `ui://` resource. */
  registerUi: (config: UiConfig) => RegisteredUi;
  /** Registers a tool whose app a person can open from the sidebar, a thread or a file. */
  registerEntrypoint: <
    const Kinds extends Entrypoints,
    Input extends Schema = undefined,
    Output extends Schema = undefined,
  >(
    name: string,
    config: EntrypointConfig<Kinds, Input, Output>,
    handler: NoInfer<AppToolHandler<Input, Output, EntrypointArguments<Kinds>>>,
  ) => RegisteredTool;
  /** Registers a tool that shows an app when the model calls it, or that an app calls. */
  registerAppTool: <Input extends Schema = undefined, Output extends Schema = undefined>(
    name: string,
    config: AppToolConfig<Input, Output>,
    handler: NoInfer<AppToolHandler<Input, Output>>,
  ) => RegisteredTool;
  /** Advertises settings, and registers the tools that read and update them. */
  registerSettings: <const Fields extends SettingFields>(
    config: SettingsConfig<Fields>,
  ) => Settings<SettingValues<Fields>>;
  /** Advertises at-mentions, and registers the tool that searches for them. */
  registerMentions: (config: MentionsConfig) => RegisteredTool;
}

const extended = new WeakSet<McpServer>();

/** Adds the OpenAI extensions to an official server. Call it once per server, before connecting. */
export function extendServer(server: McpServer, options: ServerOptions = {}): ExtendedServer {
  if (typeof server.server?.use !== "function") {
    throw new ServerError(
      "unsupported",
      "extendServer needs an McpServer of @modelcontextprotocol/server 2.6. With SDK 1, use the builders of @extgen/sdk/openai.",
    );
  }
  if (extended.has(server)) throw new ServerError("invalid-declaration", "This server is already extended.");
  assertKnownHosts(options.hosts ?? []);
  const setup = { ...options, server, checkedTools: new CheckedTools(server), madeAt: moment() };
  const forms = enableForms(setup);
  extended.add(server);
  return {
    registerUi: (config) => registerUi(setup, config),
    registerEntrypoint: (name, config, handler) => registerAppTool(setup, name, config, handler),
    registerAppTool: (name, config, handler) => registerAppTool(setup, name, config, handler),
    registerSettings: (config) => registerSettings(setup, config),
    registerMentions: (config) => registerMentions(setup, config),
    ...forms,
  };
}
