import type { RuleName } from "../openai/rules.js";
import type { Platform } from "../openai/support.js";
import { checkDeepLinkHostState } from "../openai/validators/index.js";
import { assertValid, ExtensionError } from "../runtime/errors.js";

/** A page of a global entrypoint. */
export interface DeepLinkTarget {
  pluginId: string;
  /** The name of a custom marketplace. Leave it out for a plugin that is published to ChatGPT. */
  marketplace?: string;
  toolName: string;
  /** The URL inside the app, with its query. It starts with `/` and has no fragment. Defaults to `/`. */
  path?: string;
}

const prefixes = {
  desktop: "codex://plugins/",
  ios: "chatgpt://plugins/",
  web: "https://chatgpt.com/plugins/",
} satisfies Partial<Record<Platform, string>>;

export type DeepLinkPlatform = keyof typeof prefixes;

const platforms = Object.keys(prefixes) as DeepLinkPlatform[];

/** Such as `codex:`, for each platform that has links of its own. */
export const deepLinkScheme = (platform: string): string | undefined =>
  Object.entries(prefixes)
    .find(([name]) => name === platform)?.[1]
    .split("//")[0];

export interface DeepLink extends DeepLinkTarget {
  platform: DeepLinkPlatform;
  path: string;
}

function refuse(rule: RuleName, message: string, cause?: unknown): never {
  throw new ExtensionError("invalid-value", `Invalid deep link: ${message}`, { rule, cause });
}

function convert(code: (text: string) => string, text: string): string {
  try {
    return code(text);
  } catch (cause) {
    return refuse("deep-link-encoding", `${JSON.stringify(text)} is not well-formed`, cause);
  }
}

const encode = (text: string) => convert(encodeURIComponent, text);
const decode = (text: string) => convert(decodeURIComponent, text);

function checkTarget(
  { pluginId, marketplace, toolName, path = "/" }: DeepLinkTarget,
  platform: DeepLinkPlatform,
) {
  for (const [name, segment] of Object.entries({ pluginId, toolName })) {
    // URL parsers resolve dot segments, even percent-encoded ones.
    if (typeof segment !== "string" || /^\.{0,2}$/.test(segment)) {
      refuse("deep-link-encoding", `${name} must be a string other than "", "." and ".."`);
    }
  }
  if (marketplace === "") refuse("deep-link-marketplace", "the marketplace is empty; leave it out");
  if (marketplace !== undefined && platform === "web") {
    refuse("deep-link-marketplace", "a web link can't name a marketplace");
  }
  assertValid(
    checkDeepLinkHostState,
    { url: path },
    "deep link",
    "invalid-value",
    "deep-link-path" satisfies RuleName,
  );
}

/** The link that opens `target` on a platform. Pass every part unencoded. */
export function buildDeepLink(target: DeepLinkTarget, platform: DeepLinkPlatform): string {
  if (!platforms.includes(platform)) {
    throw new ExtensionError(
      "unsupported",
      `Deep links exist for ${platforms.join(", ")}, and not for ${platform}`,
    );
  }
  checkTarget(target, platform);
  const { pluginId, marketplace, toolName, path } = target;
  const plugin = encode(pluginId) + (marketplace === undefined ? "" : `@${encode(marketplace)}`);
  return `${prefixes[platform]}${plugin}/app/${encode(toolName)}${path === undefined ? "" : `?path=${encode(path)}`}`;
}

function pathIn(query: string): string {
  const values = query
    .split("&")
    .flatMap((pair) => (pair.startsWith("path=") ? [pair.slice("path=".length)] : []));
  if (values.length > 1) refuse("deep-link-path", "it has more than one path");
  const [value = "/"] = values;
  // A bare query in the path would lose all its parameters but the first.
  if (value.includes("?")) refuse("deep-link-encoding", "the path is not percent-encoded");
  return decode(value.replaceAll("+", " "));
}

/** The parts of a link, decoded. Throws when it is no valid deep link. */
export function parseDeepLink(link: string): DeepLink {
  const platform =
    platforms.find((name) => link.slice(0, prefixes[name].length).toLowerCase() === prefixes[name]) ??
    refuse("deep-link-encoding", `it must start with one of ${Object.values(prefixes).join(", ")}`);
  if (link.includes("#")) refuse("deep-link-path", "it has a fragment");
  const [, plugin = "", marketplace, tool = "", query = ""] =
    /^([^/?@]+)(?:@([^/?@]*))?\/app\/([^/?]+)(?:\?(.*))?$/s.exec(link.slice(prefixes[platform].length)) ??
    refuse("deep-link-encoding", "expected PLUGIN[@MARKETPLACE]/app/TOOL, each part percent-encoded");
  const target = {
    pluginId: decode(plugin),
    ...(marketplace !== undefined && { marketplace: decode(marketplace) }),
    toolName: decode(tool),
    path: pathIn(query),
  };
  checkTarget(target, platform);
  return { platform, ...target };
}
