import type { Client } from "../openai/client.js";
import type { Connection } from "../runtime/app-connection.js";
import { type Conversation, conversation, takes } from "./conversation.js";
import { type FileAccess, fileAccess } from "./opened-file.js";
import { hasWebMcp, registerWebTool } from "./web-mcp.js";

export interface ExtendedClient extends Omit<Client, keyof FileAccess>, FileAccess, Conversation {
  /** Offers a WebMCP tool, and resolves to the function that withdraws it. Rejects where there is no WebMCP. */
  readonly registerTool: typeof registerWebTool;
}

export function extendClient(client: Client, connection: Connection): ExtendedClient {
  const { features } = client;
  return {
    ...client,
    ...fileAccess(client, connection),
    ...conversation(client, connection),
    registerTool: registerWebTool,
    features: {
      ...features,
      webMcp: hasWebMcp,
      contextImages: () => features.modelContext() && takes(connection, "updateModelContext", "image"),
      messageResourceLinks: () => features.messages() && takes(connection, "message", "resourceLink"),
    },
  };
}
