import type {
  InputRequiredResult,
  RegisteredTool,
  ServerContext,
  StandardSchemaWithJSON,
  ToolCallback,
  ToolResultFor,
} from "@modelcontextprotocol/server";
import type { Entrypoint, FileInput } from "../openai/types/index.js";
import { checkFileInput, FileInputSchema } from "../openai/validators/index.js";
import { type AppToolMetadata, mergeToolMeta, type UiUri } from "../openai-common/app-metadata.js";
import { enforce } from "../openai-common/enforce.js";
import type { Frozen } from "../openai-common/frozen.js";
import { lintTool } from "../openai-common/lint-tool.js";
import type { ToolDetails } from "../runtime/server-receive.js";
import { isRecord } from "../runtime/slot-access.js";
import { refuseToolForHosts } from "./named-hosts.js";
import type { Setup } from "./options.js";
import { listedSchema, noArguments, toolSchema } from "./tool-schemas.js";

export type Schema = StandardSchemaWithJSON | undefined;

export interface AppToolConfig<Input extends Schema = Schema, Output extends Schema = Schema>
  extends ToolDetails,
    Pick<AppToolMetadata, "visibility"> {
  /** The app that shows the result: what `registerUi` returned, or its URI. A tool that only apps call has none. */
  ui?: { uri: UiUri } | UiUri;
  inputSchema?: Input;
  outputSchema?: Output;
}

export type Entrypoints = readonly [Frozen<Entrypoint>, ...Frozen<Entrypoint>[]];

export interface EntrypointConfig<Kinds extends Entrypoints, Input extends Schema, Output extends Schema>
  extends AppToolConfig<Input, Output> {
  ui: { uri: UiUri } | UiUri;
  entrypoints: Kinds;
  /** For arguments that the model may add. It must accept what each entrypoint opens with, which is the default. */
  inputSchema?: Input;
}

type NoArguments = Record<never, never>;

/** `FileInput` from a file entrypoint, `{}` from the others, and either from a tool that has both. */
export type EntrypointArguments<Kinds extends Entrypoints> = "file" extends Kinds[number]["type"]
  ? Kinds[number]["type"] extends "file"
    ? FileInput
    : Partial<FileInput>
  : NoArguments;

export type AppToolHandler<Input extends Schema, Output extends Schema, Default = NoArguments> = (
  args: Input extends StandardSchemaWithJSON ? StandardSchemaWithJSON.InferOutput<Input> : Default,
  ctx: ServerContext,
) => ToolResultFor<Output> | InputRequiredResult | Promise<ToolResultFor<Output> | InputRequiredResult>;

const { required: _, ...optionalFile } = listedSchema(FileInputSchema);
const fileOrNothing = toolSchema(optionalFile, (value) =>
  isRecord(value) && value["file" satisfies keyof FileInput] === undefined ? [] : checkFileInput(value),
);

function argumentsOf(entrypoints: Frozen<Entrypoint[]>): StandardSchemaWithJSON {
  const files = entrypoints.filter(({ type }) => type === "file").length;
  if (files === 0) return noArguments;
  return files === entrypoints.length ? FileInputSchema : fileOrNothing;
}

export function registerAppTool(
  { server, hosts = [], checkedTools }: Setup,
  name: string,
  { ui, visibility, entrypoints, ...config }: AppToolConfig & Pick<AppToolMetadata, "entrypoints">,
  handler: (args: never, ctx: ServerContext) => unknown,
): RegisteredTool {
  const resourceUri = typeof ui === "string" ? ui : ui?.uri;
  const _meta = mergeToolMeta({ resourceUri, visibility, entrypoints }, config._meta);
  const inputSchema = config.inputSchema ?? argumentsOf(entrypoints ?? []);
  const { title, annotations, outputSchema } = config;
  const metadata = JSON.stringify([hosts, title, annotations, _meta]);
  checkedTools.checkOnce(name, { metadata, source: String(handler), inputSchema, outputSchema }, () => {
    const listed = {
      ...config,
      name,
      inputSchema: listedSchema(inputSchema),
      outputSchema: outputSchema && listedSchema(outputSchema, "output"),
      _meta,
    };
    enforce(lintTool(listed));
    refuseToolForHosts(hosts, listed);
  });
  return server.registerTool(
    name,
    Object.assign(config, { inputSchema, _meta }),
    handler as ToolCallback<StandardSchemaWithJSON>,
  );
}
