import type { Position } from "../../diagnostics/diagnostic.js";
import { type Definitions, own, type Schema } from "../../schema/schema.js";
import { nodesOf } from "../../schema/walk.js";
import { captionAt, type Outline } from "../outline.js";
import type { Half } from "./message-types.js";
import { typeInCode } from "./type-phrases.js";
import { coreMethods, isVendorMethod } from "./wire.js";

/** A method that is defined by a line that opens with its name, and then its messages in pseudo-code. */
export interface Sketch extends Partial<Record<Half, Schema>> {
  method: string;
  notification: boolean;
  section: string;
  at: Position;
}

/** MCP Apps defines the `ui/` methods. It only borrows those of MCP, and sends some the other way. */
const canBeDefined = (method: string) =>
  coreMethods.has(method) ? method.startsWith("ui/") : isVendorMethod(method);

/** Pseudo-code gives types as often as sample values, which must not become the only ones allowed. */
function isType(schema: Schema): boolean {
  const nodes = nodesOf(schema);
  const leaves = nodes.filter((node) => !node.properties && !node.items);
  return !nodes.some((node) => node.prefixItems) && leaves.some((leaf) => leaf.const === undefined);
}

export function readSketches({ placed }: Outline, definitions: Definitions): Sketch[] {
  return placed.flatMap(({ block, section }, index): Sketch[] => {
    if (block.kind !== "code" || block.language !== "ts") return [];
    const method = /^`([^`]+)`/.exec(captionAt(placed, index))?.[1];
    if (!method || !canBeDefined(method)) return [];
    const messages = block.text.split(/^(?=\{)/m).filter((part) => part.startsWith("{"));
    const requests = messages.filter((message) => message.includes(`method: "${method}"`));
    if (requests.length === 0) return [];
    const half = (wanted: Half, among: readonly string[]) => {
      const [only, another] = among.filter((message) => new RegExp(`^\\s*${wanted}\\??:`, "m").test(message));
      const whole = only && !another ? typeInCode(only, { at: block.at, definitions }) : undefined;
      const schema = own(whole?.properties, wanted);
      return schema && isType(schema) ? schema : undefined;
    };
    const notification = !requests.some((request) => /\bid:/.test(request.split("params")[0] ?? ""));
    const halves = { params: half("params", requests), result: half("result", messages) };
    return [{ method, notification, section, at: block.at, ...halves }];
  });
}
