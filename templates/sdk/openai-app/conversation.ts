import type { Client } from "../openai/client.js";
import * as operations from "../openai/client/operations.js";
import type {
  ContentBlock,
  MessageOptions,
  MessageParams,
  ModelContextParams,
} from "../openai/types/index.js";
import { repeatsStructuredContent, labelled } from "../openai-common/content-blocks.js";
import { blockKinds, isSupportedContent } from "../openai-common/content-support.js";
import type { Connection, RequestOptions } from "../runtime/app-connection.js";
import { checkOutgoing, exchange } from "../runtime/app-operations.js";
import { ExtensionError } from "../runtime/errors.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import { refusal } from "./errors.js";

type Part = string | Exclude<ContentBlock, { type: "audio" }>;

/** Text, a block, or a list of them. */
export type Content = Part | readonly Part[];

export interface Conversation extends Pick<Client, "sendMessage" | "updateModelContext"> {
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

/** Whether the host's list of content kinds for a request has `modality`. */
export function takes(
  { app }: Connection,
  list: "message" | "updateModelContext",
  modality: string,
): boolean | undefined {
  const listed = valueAt(app.getHostCapabilities(), [list]);
  const names = isRecord(listed) ? Object.keys(listed) : [];
  // The spec lists only text for messages, though they take more. Such a list tells nothing.
  if (names.every((name) => list === "message" && name === "text")) return undefined;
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
  function checkContent(
    list: Parameters<typeof takes>[1],
    { content = [], structuredContent }: ModelContextParams,
  ) {
    const refused =
      content.find(
        ({ type }) =>
          !isSupportedContent(type) || takes(connection, list, blockKinds[type].modality) === false,
      )?.type ??
      (structuredContent && takes(connection, list, "structuredContent") === false && "structured");
    if (refused)
      throw refusal(
        "unsupported-content",
        `The host takes no ${refused} content in ${list}`,
        "content-supported",
      );
  }

  async function updateModelContext(params: ModelContextParams = {}, options?: RequestOptions) {
    checkOutgoing(connection, operations.updateModelContext, params);
    checkContent("updateModelContext", params);
    return exchange(connection, operations.updateModelContext, hideSerialized(params), options);
  }

  async function sendMessage(params: MessageParams, options?: RequestOptions) {
    checkOutgoing(connection, operations.sendMessage, params);
    checkContent("message", params);
    const result = await exchange(connection, operations.sendMessage, params, options);
    if (valueAt(result, ["isError"]))
      throw new ExtensionError("request-failed", "The host refused the message", { cause: result });
    return result;
  }

  const setContext: Conversation["setContext"] = async (content, { structuredContent, ...options } = {}) => {
    const params = { content: blocksOf(content), ...(structuredContent && { structuredContent }) };
    return client.readModelContextUpdate(await updateModelContext(params, options))?.updateId;
  };

  const post: Conversation["send"] = async (content, { target, send, ...options } = {}) => {
    const params: MessageParams = { role: "user", content: blocksOf(content) };
    const chosen = { ...(target && { target }), ...(send !== undefined && { send }) };
    await sendMessage(
      target || send !== undefined ? client.withMessageOptions(params, chosen) : params,
      options,
    );
  };

  return {
    updateModelContext,
    sendMessage,
    setContext,
    clearContext: (options) => setContext([], options),
    send: post,
    draft: (content, options) => post(content, { ...options, send: false }),
  };
}
