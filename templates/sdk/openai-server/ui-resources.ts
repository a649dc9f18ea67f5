import type { RegisteredResource, ServerContext } from "@modelcontextprotocol/server";
import type { Icon } from "../openai/types/index.js";
import { type UiMetadata, type UiUri, uiContents } from "../openai-common/app-metadata.js";
import { refuseUiForHosts } from "./named-hosts.js";
import type { Setup } from "./options.js";

export interface UiConfig extends UiMetadata {
  uri: UiUri;
  /** The whole document. What a function returns is checked on each read. */
  html: string | ((ctx: ServerContext) => string | Promise<string>);
  /** Defaults to the URI. */
  name?: string;
  title?: string;
  description?: string;
  icons?: Icon[];
}

export interface RegisteredUi {
  uri: UiUri;
  resource: RegisteredResource;
}

/** Stands in for a document that isn't there yet, so that its metadata can be checked at once. */
const blankDocument = "<!doctype html><html></html>";

export function registerUi({ server, hosts = [] }: Setup, config: UiConfig): RegisteredUi {
  const { uri, html, name = uri, title, description, icons } = config;
  const checked = (text: string) => {
    const contents = uiContents({ ...config, html: text });
    refuseUiForHosts(hosts, contents);
    return contents;
  };
  const contents = checked(typeof html === "function" ? blankDocument : html);
  // Some hosts read the metadata only from the listing, and others only from the contents.
  const listed = { title, description, icons, mimeType: contents.mimeType, _meta: contents._meta };
  const resource = server.registerResource(name, uri, listed, async (_uri, ctx) => ({
    contents: [typeof html === "string" ? contents : checked(await html(ctx))],
  }));
  return { uri, resource };
}
