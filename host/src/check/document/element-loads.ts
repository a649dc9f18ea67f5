import { parseSrcset } from "srcset";
import type { Load, LoadKind } from "./load.js";

export interface Element {
  readonly name: string;
  readonly parent: string;
  readonly attributes: ReadonlyMap<string, string>;
}

/** By element, the attributes that hold an address. `image` and `feImage` are SVG's. */
const addressAttributes = new Map<string, Record<string, LoadKind>>([
  ["script", { src: "script", href: "script" }],
  ["img", { src: "image", srcset: "image" }],
  ["image", { href: "image" }],
  ["feImage", { href: "image" }],
  ["body", { background: "image" }],
  ["video", { src: "media", poster: "image" }],
  ["audio", { src: "media" }],
  ["track", { src: "media" }],
  ["iframe", { src: "frame" }],
  ["frame", { src: "frame" }],
  ["object", { data: "object" }],
  ["embed", { src: "object" }],
]);

const preloadKinds: readonly LoadKind[] = ["script", "style", "image", "font"];

function attributesOf({ name, parent, attributes }: Element): Record<string, LoadKind> {
  if (name === "source") return parent === "picture" ? { srcset: "image" } : { src: "media" };
  if (name === "input") return attributes.get("type")?.toLowerCase() === "image" ? { src: "image" } : {};
  if (name === "iframe" && attributes.has("srcdoc")) return {};
  return addressAttributes.get(name) ?? {};
}

function linkLoads({ attributes }: Element): Load[] {
  const address = attributes.get("href") ?? "";
  const relations = attributes.get("rel")?.toLowerCase().split(/\s+/) ?? [];
  if (relations.includes("stylesheet")) {
    const isOptional =
      relations.includes("alternate") || attributes.has("disabled") || attributes.get("media") === "print";
    return [{ kind: "style", address, source: '<link rel="stylesheet">', isOptional }];
  }
  const relation = relations.find((each) => each === "preload" || each === "modulepreload");
  const wanted = relation === "modulepreload" ? "script" : attributes.get("as")?.toLowerCase();
  const kind = preloadKinds.find((each) => each === wanted);
  return relation && kind ? [{ kind, address, source: `<link rel="${relation}">`, isOptional: true }] : [];
}

/** What an element loads through its attributes. */
export function elementLoads(element: Element): Load[] {
  if (element.name === "link") return linkLoads(element);
  return Object.entries(attributesOf(element)).flatMap(([attribute, kind]) => {
    const value = element.attributes.get(attribute) ?? "";
    const addresses = attribute === "srcset" ? parseSrcset(value).map(({ url }) => url) : [value];
    return addresses.map((address) => ({ kind, address, source: `<${element.name} ${attribute}>` }));
  });
}
