import type { Position } from "../../diagnostics/diagnostic.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import { plainText } from "../../markdown/document.js";
import type { Path, Schema } from "../../schema/schema.js";
import { captionAt, type Outline } from "../outline.js";
import { carrierOfSketch } from "./carriers.js";
import { hasTypes, isJsonBlock, valuesIn } from "./example-blocks.js";
import { isEmbeddedSchema } from "./infer.js";
import { keysOf, type Sketch, sketchAt, textAt } from "./loose-json.js";
import { halfNamedBy, phrases } from "./phrases.js";
import { type Half, isCoreMethod } from "./protocol.js";
import { lastSentence, spansOf } from "./sentences.js";
import { schemaShown } from "./shown-schemas.js";
import { isPrefixed, methodsInTitle } from "./wire.js";

/** One half of an exchange, as an example shows it. */
export interface Message {
  method: string;
  half: Half;
  /** Where the params or the result are in the example. */
  path: Path;
  body: Sketch | undefined;
  /** In place of a body, when the value is a JSON Schema of it. */
  schema?: Schema;
  notification?: boolean;
  /** For `tools/call`: the tool that is called. */
  tool?: string;
}

/** A value in a code block. */
export interface Shown {
  sketch: Sketch;
  /** Whether it is in a `json` block, and so meant as an example. */
  json: boolean;
  /** The comment before it in its block. */
  label: string;
  /** The paragraph just above it, with its code in backticks. */
  caption: string;
  heading: string;
  order: number;
  section: string;
  at: Position;
  message?: Message;
  /** For an error: the method that it answers. */
  answers?: string;
}

const resultMarks: [key: string, method: string][] = [
  ["hostInfo", "ui/initialize"],
  ["hostCapabilities", "ui/initialize"],
  ["supportedVersions", "server/discover"],
  ["serverInfo", "initialize"],
];
const weakResultMarks: typeof resultMarks = [
  ["contents", "resources/read"],
  ["tools", "tools/list"],
  ["resources", "resources/list"],
  ["inputRequests", "tools/call"],
  ["structuredContent", "tools/call"],
  ["content", "tools/call"],
];

const markedMethod = (result: Sketch | undefined, marks: typeof resultMarks): string | undefined =>
  marks.find(([key]) => result?.members?.has(key))?.[1];

/** What earlier examples leave for a response to answer. */
interface Pending {
  section: string;
  /** Those of this section, by the id of the request as JSON, and under "" the latest. */
  requests: Map<string, Message>;
  /** The last message of any section, if it is a request. Ids recur, so no earlier one can be meant. */
  open?: Message & { id: string };
  /** The method that the section is named after. */
  method?: string;
  /** The tool last defined. */
  tool?: string;
}

const idOf = (sketch: Sketch) => JSON.stringify(sketchAt(sketch, ["id"])?.value ?? null);

function requestIn(sketch: Sketch): Message | undefined {
  const method = textAt(sketch, "method");
  const has = (key: string) => keysOf(sketch).includes(key);
  if (!method || !(has("jsonrpc") || isPrefixed(method) || isCoreMethod(method))) return undefined;
  const tool = method === "tools/call" ? textAt(sketch, "params", "name") : undefined;
  const notification = has("jsonrpc") && !has("id");
  return { method, half: "params", path: ["params"], body: sketchAt(sketch, ["params"]), notification, tool };
}

/** The half that a short label such as "Result:" or "`acme/go` params" calls a bare value. */
function labelledHalf(label: string): Half | undefined {
  const words = label
    .replace(/`[^`]*`|\b[\w.$-]{1,80}\/\S+|\W+/g, " ")
    .trim()
    .replace(/ +/g, " ");
  return words.split(" ").length > 2 ? undefined : halfNamedBy(words);
}

function messageOf({ sketch, caption, label, heading }: Shown, pending: Pending): Message | undefined {
  const request = requestIn(sketch);
  if (request) {
    if (!request.notification) pending.requests.set(idOf(sketch), request).set("", request);
    return request;
  }
  const captioned = [...methodsInTitle(label), ...spansOf(caption)].find(
    (span) => isCoreMethod(span) || (isPrefixed(span) && !sketchHasKey(sketch, span)),
  );
  const keys = keysOf(sketch);
  const result = sketchAt(sketch, ["result"]);
  if (result && keys.every((key) => ["jsonrpc", "id", "result"].includes(key))) {
    const byId = pending.requests.get(idOf(sketch));
    const asked = byId ?? pending.requests.get("");
    const answered =
      markedMethod(result, resultMarks) ??
      (captioned && isCoreMethod(captioned) && (!byId || isCoreMethod(byId.method))
        ? captioned
        : asked?.method) ??
      (pending.open?.id === idOf(sketch) ? pending.open.method : undefined) ??
      (pending.method && !isCoreMethod(pending.method) ? pending.method : undefined) ??
      markedMethod(result, weakResultMarks) ??
      captioned ??
      pending.method;
    const tool = answered === "tools/call" ? (asked?.tool ?? pending.tool) : undefined;
    return answered ? { method: answered, half: "result", path: ["result"], body: result, tool } : undefined;
  }
  const meant = captioned ?? pending.method;
  if (!meant || keys.includes("error")) return undefined;
  if (keys.join() === "params")
    return { method: meant, half: "params", path: ["params"], body: sketchAt(sketch, ["params"]) };
  // Under "`tools/list` result" may stand just one tool.
  if (isCoreMethod(meant) && !carrierOfSketch(sketch)?.includes(":tools/") && carrierOfSketch(sketch))
    return undefined;
  const half =
    labelledHalf(label) ??
    labelledHalf(caption || heading) ??
    (!isCoreMethod(meant) && hasTypes(sketch) ? halfNamedBy(caption) : undefined);
  if (half && !isCoreMethod(meant) && isEmbeddedSchema(sketch))
    return { method: meant, half, path: [], body: undefined, schema: schemaShown(sketch.value) };
  return half && { method: meant, half, path: [], body: sketch };
}

const sketchHasKey = ({ members, items = [] }: Sketch, key: string): boolean =>
  Boolean(members?.has(key)) || [...(members?.values() ?? items)].some((inner) => sketchHasKey(inner, key));

/** Every value that a code block shows, with the message that it is, if it is one. */
export function readShown({ placed, sections }: Outline, reporter: Reporter): Shown[] {
  const methods = new Map(sections.map(({ id, title }) => [id, methodsInTitle(title)]));
  let pending: Pending = { section: "", requests: new Map() };
  return placed.flatMap(({ block, section, heading }, index): Shown[] => {
    if (pending.section !== section) {
      const [method, another] = methods.get(section) ?? [];
      // "Response" may be the heading after "Request: `a/b`", and not one under it.
      const continued = labelledHalf(heading) === "result" ? pending.method : undefined;
      const { open } = pending;
      pending = { section, requests: new Map(), open, method: another ? undefined : (method ?? continued) };
    }
    const labelled = block.kind === "paragraph" && phrases.methodLabel.exec(plainText(block.inlines))?.[1];
    if (labelled && isPrefixed(labelled)) pending.method = labelled;
    if (block.kind !== "code") return [];
    const caption = captionAt(placed, index);
    return valuesIn(block, Boolean(pending.method && labelledHalf(caption)), reporter).flatMap(
      ({ sketch, label }) => {
        // The "before" of a before and after shows what the spec does away with.
        if ([label, lastSentence(caption)].some((text) => /^\W*before\W*(?:\(.*)?$/i.test(text))) return [];
        const shown: Shown = {
          sketch,
          json: isJsonBlock(block),
          label,
          caption,
          heading,
          order: index,
          section,
          at: block.at,
        };
        if (sketch.members?.has("inputSchema")) pending.tool = textAt(sketch, "name");
        shown.message = messageOf(shown, pending);
        if (shown.message)
          pending.open = shown.message.half === "params" ? { id: idOf(sketch), ...shown.message } : undefined;
        if (sketch.members?.has("error"))
          shown.answers = pending.requests.get(idOf(sketch))?.method ?? pending.method;
        return [shown];
      },
    );
  });
}
