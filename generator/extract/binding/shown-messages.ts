import type { Position } from "../../diagnostics/diagnostic.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import { isJsonObject, type Json, type JsonObject, own, type Path } from "../../schema/schema.js";
import { captionAt, type Outline } from "../outline.js";
import { readJsonBlock } from "./json-blocks.js";
import { spansOf } from "./sentences.js";
import { coreMethods, isVendorMethod, methodOfTitle } from "./wire.js";

/** One half of an exchange, as an example shows it. */
export interface Message {
  method: string;
  half: "params" | "result";
  /** Where the params or the result are in the example. */
  path: Path;
  body: Json | undefined;
  notification?: boolean;
  /** For `tools/call`: the tool that is called. */
  tool?: string;
}

/** A value in a `json` block. */
export interface Shown {
  value: Json;
  /** The paragraph just above it, with its code in backticks. */
  caption: string;
  section: string;
  at: Position;
  message?: Message;
}

const resultMarks: [key: string, method: string][] = [
  ["hostInfo", "ui/initialize"],
  ["hostCapabilities", "ui/initialize"],
  ["serverInfo", "initialize"],
  ["supportedVersions", "server/discover"],
];
const weakResultMarks: typeof resultMarks = [
  ["contents", "resources/read"],
  ["tools", "tools/list"],
  ["resources", "resources/list"],
  ["inputRequests", "tools/call"],
  ["structuredContent", "tools/call"],
];

const markedMethod = (result: Json | undefined, marks: typeof resultMarks): string | undefined =>
  marks.find(([key]) => isJsonObject(result) && Object.hasOwn(result, key))?.[1];

const textAt = (object: Json | undefined, key: string): string | undefined => {
  const value = isJsonObject(object) ? own(object, key) : undefined;
  return typeof value === "string" ? value : undefined;
};

/** What earlier examples of the same section leave for a response to answer. */
interface Pending {
  section: string;
  /** By the id of the request, as JSON, and under "" the latest. */
  requests: Map<string, Message>;
  /** The method that the section is named after. */
  method?: string;
  /** The tool last defined. */
  tool?: string;
}

function messageOf(value: JsonObject, caption: string, pending: Pending): Message | undefined {
  const method = textAt(value, "method");
  const id = JSON.stringify(value.id ?? null);
  if (method && (value.jsonrpc || method.includes("/") || coreMethods.has(method))) {
    const notification = Boolean(value.jsonrpc) && value.id === undefined;
    const tool = method === "tools/call" ? textAt(value.params, "name") : undefined;
    const request: Message = {
      method,
      half: "params",
      path: ["params"],
      body: value.params,
      notification,
      tool,
    };
    if (!notification) pending.requests.set(id, request).set("", request);
    return request;
  }
  const captioned = spansOf(caption).find((span) => coreMethods.has(span) || isVendorMethod(span));
  if (Object.hasOwn(value, "result") && (value.jsonrpc || value.id !== undefined)) {
    const { result } = value;
    const request = pending.requests.get(id) ?? pending.requests.get("");
    const answered =
      markedMethod(result, resultMarks) ??
      (captioned && coreMethods.has(captioned) ? captioned : request?.method) ??
      markedMethod(result, weakResultMarks) ??
      captioned ??
      pending.method;
    const tool = answered === "tools/call" ? (request?.tool ?? pending.tool) : undefined;
    return answered ? { method: answered, half: "result", path: ["result"], body: result, tool } : undefined;
  }
  const named = /^(?:\w+ )?(?:`[^`]*`\s*)?(?:(params|parameters)|result|response)\W*$/i.exec(caption);
  const meant = captioned ?? pending.method;
  if (!meant || !named) return undefined;
  return { method: meant, half: named[1] ? "params" : "result", path: [], body: value };
}

/** Every `json` block, with the message that it shows, if it is one. */
export function readShown({ placed, sections }: Outline, reporter: Reporter): Shown[] {
  const methods = new Map(sections.map(({ id, title }) => [id, methodOfTitle(title)]));
  let pending: Pending = { section: "", requests: new Map() };
  return placed.flatMap(({ block, section }, index): Shown[] => {
    if (block.kind !== "code" || block.language !== "json") return [];
    if (pending.section !== section) pending = { section, requests: new Map(), method: methods.get(section) };
    const caption = captionAt(placed, index);
    return readJsonBlock(block, reporter).map((value) => {
      if (!isJsonObject(value)) return { value, caption, section, at: block.at };
      if (value.inputSchema) pending.tool = textAt(value, "name");
      return { value, caption, section, at: block.at, message: messageOf(value, caption, pending) };
    });
  });
}

/** Calls `visit` on `value` and all within it, outermost first, with the values around each. It returns false to go no deeper. */
export function walkJson(
  value: Json,
  visit: (node: Json, path: Path, around: readonly Json[]) => boolean | undefined,
  path: Path = [],
  around: readonly Json[] = [],
): void {
  if (visit(value, path, around) === false || typeof value !== "object" || value === null) return;
  const inside = [...around, value];
  const entries = Array.isArray(value) ? value.entries() : Object.entries(value);
  for (const [step, child] of entries) walkJson(child, visit, [...path, step], inside);
}
