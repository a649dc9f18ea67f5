import type { RegisteredTool, ServerContext } from "@modelcontextprotocol/server";
import { advertise, register } from "../openai/server.js";
import * as slots from "../openai/slots.js";
import type { MentionsCapability, ResourceLink } from "../openai/types/index.js";
import { type AppToolMetadata, mergeToolMeta } from "../openai-common/app-metadata.js";
import { enforce } from "../openai-common/enforce.js";
import { lintMentions } from "../openai-common/lint-mentions.js";
import type { ToolDetails } from "../runtime/server-receive.js";
import { withSlot } from "../runtime/slot-access.js";
import { refuseUnsupported } from "./named-hosts.js";
import { assertFirst } from "./single-capability.js";
import type { Setup } from "./options.js";

/** A resource link, whose `type` may be left out. */
export type Mention = Pick<ResourceLink, "uri" | "name"> & Partial<ResourceLink>;

export interface MentionsConfig extends ToolDetails, Pick<AppToolMetadata, "visibility"> {
  /** Runs as a person types, so `query` may be empty. It must change nothing. */
  search: (query: string, ctx: ServerContext) => readonly Mention[] | Promise<readonly Mention[]>;
  /** The tool's name. Defaults to "mentions_search". */
  name?: string;
}

export function registerMentions({ server, hosts = [] }: Setup, config: MentionsConfig): RegisteredTool {
  const { search, name = "mentions_search", visibility = ["app"], ...details } = config;
  const capability: MentionsCapability = { searchTool: name };
  const tool = {
    title: "Search mentions",
    description: "Finds items to mention.",
    ...details,
    annotations: { readOnlyHint: true, destructiveHint: false, ...details.annotations },
    _meta: mergeToolMeta({ visibility }, details._meta),
  };
  assertFirst(server, slots.mentionsCapability);
  enforce(lintMentions(withSlot(slots.mentionsCapability, {}, capability), [{ ...tool, name }]));
  refuseUnsupported(hosts, ["mentions"], "mentions");
  advertise.mentionsCapability(server, capability);
  return register.searchMentions(
    server,
    async ({ query }, ctx) => ({
      items: (await search(query, ctx)).map((item) => ({ type: "resource_link" as const, ...item })),
    }),
    tool,
  );
}
