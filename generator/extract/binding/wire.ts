/** What the names on the wire look like. */

const mediaType = /^(?:application|audio|font|image|inode|multipart|text|video)\//;
const fileName = /\.(?:mdx?|json|[jt]sx?|py|html|ya?ml|txt)$/;

export const namespaceOf = (name: string): string => /^(?:x-)?([^/-]*)/.exec(name)?.[1] ?? "";

/** `prefix/name`, as keys and methods are written, and no MIME type or file. */
export const isPrefixed = (text: string): boolean =>
  /^(?!_meta\b)_?[a-z$][\w.-]*(?:\/[\w.$-]*\w)+$/i.test(text) &&
  !mediaType.test(text) &&
  !fileName.test(text);

/** A name that stands for any method, such as `some_method` or `namespace/operation`. */
export const isPlaceholder = (method: string): boolean =>
  !/^[\w$][\w./$-]*$/.test(method) ||
  /(?:^|\/)(?:(?:some|my|your|any)(?:[_A-Z/-]|$)|(?:foo|bar|namespace|method(?:_?[nN]ame)?|operation)(?:\/|$))/.test(
    method,
  );

/** A method without the step that marks it as a notification. */
export const withoutMarker = (method: string): string => method.replace(/(?<=^|\/)notifications\//, "");

/** The first step of a method, which it shares with the rest of its feature. */
export const familyOf = (method: string): string => withoutMarker(method).split("/")[0] ?? "";

/** Whether a name starts with a domain, as keys do. With an underscore before it, it is a vendor's method. */
export const hasDomain = (name: string): boolean => /^[^_].*\./.test(familyOf(name));

/** The methods that a heading names, as in "Listing with acme/list (App → Host)". "Import/Export" is none. */
export const methodsInTitle = (title: string): string[] =>
  title.split(/[\s(),:`]+/).filter((word) => /^_?[a-z$]/.test(word) && isPrefixed(word));

/** The method that a heading is about and nothing else, as in "acme/ping request (App → Host)". */
export function methodOfTitle(title: string): string | undefined {
  const rest = title
    .replace(/ \(.*\)$/, "")
    .replace(/\b(?:new|method|request|notification|RPC)(?:: | |$)/gi, "");
  return methodsInTitle(title).find((method) => method === rest.trim());
}

/** A vendor's keyword in a JSON Schema: `x-vendor-name`. */
export const isVendorKeyword = (text: string): boolean => /^x-[a-z\d]+(?:-\w+)+$/i.test(text);

/** A field of a capability that holds a tool's name, such as `searchTool`. */
export const namesTool = (field: string): boolean => /(?:^t|[a-z]T)ool$/.test(field);

export const isReverseDomain = (text: string): boolean => /^[a-z]{2,}(?:\.[a-z][\w-]*)+$/.test(text);

/** The kind of place that holds a key. */
export type Container = "meta" | "capability" | "context" | "keyword" | "manifest";

/** The container that `key` is in when it stands under the property `holder`, if it is an extension's key at all. */
export function containerOf(holder: string | number | undefined, key: string): Container | undefined {
  if (holder === "_meta") return "meta";
  if (isVendorKeyword(key)) return "keyword";
  if (holder === "extensions" && isReverseDomain(key)) return "manifest";
  if (holder === "experimental") return "capability";
  if (!isPrefixed(key)) return undefined;
  if (holder === "hostContext") return "context";
  return holder === "extensions" ? "capability" : undefined;
}
