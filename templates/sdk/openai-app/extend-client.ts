import type { Client } from "../openai/client.js";
import type { Connection } from "../app-runtime/connection.js";
import { hostContextChanged } from "../app-standard/methods.js";
import type { HostContext } from "../app-runtime/index.js";
import type { Probe } from "../app-runtime/slots.js";
import { type Conversation, conversation, offers, takes } from "./conversation.js";
import { type FileAccess, fileAccess } from "./opened-file.js";
import { hasWebMcp, registerWebTool } from "./web-mcp.js";

export interface ExtendedClient
  extends Omit<Client, keyof FileAccess | "modelContext">,
    FileAccess,
    Conversation {
  readonly features: Client["features"] & Record<"webMcp" | "drafts", Probe>;
  /** Offers a WebMCP tool, and resolves to the function that withdraws it. Rejects where there is no WebMCP. */
  readonly registerTool: typeof registerWebTool;
}

export function extendClient(client: Client, connection: Connection): ExtendedClient {
  const { features } = client;
  const modelContext = () => offers(connection, "updateModelContext");
  const hostContext = (): HostContext | undefined => connection.channel.inbox.latest.get(hostContextChanged);
  const platform = (): string | undefined => hostContext()?.platform;
  const messages = () => offers(connection, "message");
  return {
    ...client,
    ...fileAccess(client, connection),
    ...conversation(client, connection),
    registerTool: registerWebTool,
    features: {
      ...features,
      modelContext,
      messages,
      // OpenAI's guide gives iOS and Android no drafts, though they have the capability.
      drafts: () => features.messages() && platform() !== "mobile",
      webMcp: hasWebMcp,
      contextImages: () => modelContext() && takes(connection, "updateModelContext", "image"),
      messageResourceLinks: () => messages() && takes(connection, "message", "resourceLink"),
    },
  };
}
