import { defined } from "../openai-common/defined.js";
import type { Client } from "../openai/client.js";
import * as operations from "../openai/client/operations.js";
import * as slots from "../openai/client/slots.js";
import type {
  ContentBlock,
  MessageOptions,
  MessageParams,
  ModelContextParams,
} from "../openai/types/index.js";
import { repeatsStructuredContent, labelled } from "../openai-common/content-blocks.js";
import { blockKinds, isSupportedContent } from "../openai-common/content-support.js";
import type { Connection } from "../app-runtime/connection.js";
import type { RequestOptions } from "../app-runtime/json-rpc.js";
import { checkOutgoing, exchange } from "../app-runtime/operations.js";
import { isRecord, rawSlot, valueAt } from "../runtime/slot-access.js";
import { type AttachedContext, attachedContext } from "./attached-context.js";
import { refusal } from "./errors.js";

type Part = string | Exclude<ContentBlock, { type: "audio" }>;

/** Text, a block, or a list of them. */
export type Content = Part | readonly Part[];

export interface Conversation extends Pick<Client, "sendMessage" | "updateModelContext">, AttachedContext {
  /**
   * Replaces all that this app has told the model, and resolves to the id of the update if the host
   * gives one. A block that only repeats `structuredContent` is hidden from the user.
   */
  readonly setContext: (
    content: Content,
    options?: Pick<ModelContextParams, "structuredContent"> & RequestOptions,
  ) => Promise<string | undefined>;
  readonly clearContext: (options?: RequestOptions) => Promise<string | undefined>;
  /** Sends a message as the user, in the active conversation or a new one. */
  readonly send: (content: Content, options?: MessageOptions & RequestOptions) => Promise<void>;
  /** Puts content in the composer, for the user to edit and send. */
  readonly draft: (
    content: Content,
    options?: Pick<MessageOptions, "target"> & RequestOptions,
  ) => Promise<void>;
}

const blocksOf = (content: Content): ContentBlock[] =>
  [content].flat().map((part) => (typeof part === "string" ? { type: "text", text: part } : part));

/** Each request that MCP Apps has too, by the name of its capability there. */
const extensionOf = { message: slots.messageCapability, updateModelContext: slots.modelContextCapability };

type Request = keyof typeof extensionOf;

/** The capability that lets a request through: the extension's, or else the standard one. */
const capabilityFor = (connection: Connection, request: Request): readonly string[] =>
  connection.advertises(extensionOf[request].path) ? extensionOf[request].path : [request];

export const offers = (connection: Connection, request: Request): boolean | undefined =>
  connection.advertises(capabilityFor(connection, request));

/** Whether the host's list of content kinds for a request has `modality`. */
export function takes(connection: Connection, request: Request, modality: string): boolean | undefined {
  const listed = valueAt(connection.channel.hostCapabilities(), [request]);
  const names = isRecord(listed) ? Object.keys(listed) : [];
  // The extension's spec lists only text for messages, though they take more. Such a list tells nothing.
  const takesMore = request === "message" && connection.advertises(extensionOf.message.path);
  if (names.every((name) => takesMore && name === "text")) return undefined;
  return names.includes(modality);
}

/** Keeps the rule "hide-serialized-context": the user has no use for a copy of the structured content. */
function hideSerialized(params: ModelContextParams): ModelContextParams {
  if (!params.content || !params.structuredContent) return params;
  const serialized = JSON.stringify(params.structuredContent);
  const content = params.content.map((block) =>
    !block.annotations?.audience && repeatsStructuredContent(block, serialized)
      ? labelled(block, { background: true })
      : block,
  );
  return { ...params, content };
}

export function conversation(client: Client, connection: Connection): Conversation {
  const { attached, track } = attachedContext(client, connection);

  function checkContent(list: Request, { content = [], structuredContent }: ModelContextParams) {
    const refused =
      [...new Set(content.map(({ type }) => type))].find(
        (type) => !isSupportedContent(type) || takes(connection, list, blockKinds[type].modality) === false,
      ) ??
      (structuredContent && takes(connection, list, "structuredContent") === false && "structured");
    if (refused)
      throw refusal(
        "unsupported-content",
        `The host takes no ${refused} content in ${list}`,
        "content-supported",
      );
  }

  async function updateModelContext(params: ModelContextParams = {}, options?: RequestOptions) {
    const operation = operations.updateModelContext;
    checkOutgoing(connection, operation, params, capabilityFor(connection, "updateModelContext"));
    checkContent("updateModelContext", params);
    return track(params, () => exchange(connection, operation, hideSerialized(params), options));
  }

  async function sendMessage(params: MessageParams, options?: RequestOptions) {
    const operation = operations.sendMessage;
    // A host without the extension would send a draft at once, and in the active conversation.
    const { send, target }: MessageOptions = rawSlot(slots.messageOptions, params) ?? {};
    const isPlain = send !== false && (target ?? "active") === "active";
    checkOutgoing(connection, operation, params, isPlain ? capabilityFor(connection, "message") : undefined);
    checkContent("message", params);
    return exchange(connection, operation, params, options);
  }

  const setContext: Conversation["setContext"] = async (content, { structuredContent, ...options } = {}) => {
    const params: ModelContextParams = { content: blocksOf(content) };
    if (structuredContent) params.structuredContent = structuredContent;
    return client.readModelContextUpdate(await updateModelContext(params, options))?.updateId;
  };

  const post: Conversation["send"] = async (content, { target, send, ...options } = {}) => {
    const params: MessageParams = { role: "user", content: blocksOf(content) };
    const chosen = defined<MessageOptions>({ target, send });
    await sendMessage(
      target || send !== undefined ? client.withMessageOptions(params, chosen) : params,
      options,
    );
  };

  return {
    ...attached,
    updateModelContext,
    sendMessage,
    setContext,
    clearContext: (options) => setContext([], options),
    send: post,
    draft: (content, options) => post(content, { ...options, send: false }),
  };
}
