import { hasExtension } from "../openai-common/platform-support.js";
import { type ExtensionName, extensions, type Platform, platforms } from "../openai/support.js";
import type { UiContents } from "../openai-common/app-metadata.js";
import { refuse } from "../openai-common/enforce.js";
import { quoted, toolSubject } from "../openai-common/finding.js";
import { entrypointKinds, entrypointsOf } from "../openai-common/lint-tool.js";
import {
  lintLaunchTool,
  lintResource,
  declaresApp,
  type OpenWorkFinding,
  type ToolLike,
} from "../openwork-rules/index.js";
import { ServerError } from "./errors.js";

/** Every surface of OpenWork checks the same things, so its profile names all stand for "openwork". */
export type HostName = `chatgpt-${Platform}` | "openwork" | `openwork-${string}`;

const isOpenWork = (host: string): boolean => host === "openwork" || host.startsWith("openwork-");
const chatGptOn = (platform: Platform): HostName => `chatgpt-${platform}`;

export function assertKnownHosts(hosts: readonly HostName[]): void {
  const known = [...platforms.map(chatGptOn), "openwork"];
  const unknown = hosts.find((host) => !isOpenWork(host) && !known.includes(host));
  if (unknown === undefined) return;
  throw new ServerError(
    "invalid-declaration",
    `There is no host ${quoted(unknown)}. Use one of: ${known.join(", ")}.`,
  );
}

/** Refuses what can be reached only through extensions that a named ChatGPT platform lacks. */
export function refuseUnsupported(
  hosts: readonly HostName[],
  ways: readonly ExtensionName[],
  subject: string,
): void {
  const worksOn = (platform: Platform) => ways.some((way) => hasExtension(platform, way));
  const lacking = platforms.filter((platform) => hosts.includes(chatGptOn(platform)) && !worksOn(platform));
  if (ways.length === 0 || lacking.length === 0) return;
  const titles = ways.map((way) => extensions[way].title).join(" or ");
  const message = `${subject}: ${lacking.map(chatGptOn).join(" and ")} can't offer it, having no support for "${titles}".`;
  throw new ServerError("host-would-refuse", message);
}

function refuseForOpenWork(findings: readonly OpenWorkFinding[]): void {
  refuse(
    findings.filter(({ refusal }) => refusal !== undefined),
    "host-would-refuse",
  );
}

export function refuseToolForHosts(hosts: readonly HostName[], tool: ToolLike): void {
  refuseUnsupported(
    hosts,
    entrypointsOf(tool).map(({ type }) => entrypointKinds[type].extension),
    toolSubject(tool),
  );
  if (hosts.some(isOpenWork) && declaresApp(tool)) refuseForOpenWork(lintLaunchTool(tool));
}

export function refuseUiForHosts(hosts: readonly HostName[], contents: UiContents): void {
  if (hosts.some(isOpenWork)) refuseForOpenWork(lintResource(contents.uri, [contents]));
}
