/** Capabilities without a prefix that only a sentence names. */
import type { Carrier } from "../../model/facts.js";
import { advertisedOn, capabilitiesLabelled, capabilitiesNamed, type Vocabulary } from "./carriers.js";
import { keysOf, SketchReader, TooDeep } from "./loose-json.js";
import { subjectsOf } from "./parties.js";
import { phrases } from "./phrases.js";
import { coreFieldsAt } from "./protocol.js";
import { around, cellsOf, type Sentence } from "./sentences.js";

export interface MentionedCapability {
  path: string[];
  /** Empty when nothing tells whose it is. */
  owners: Carrier[];
  /** Whether it is written from the root of the capabilities, and so is short for nothing else. */
  rooted: boolean;
}

const nounBefore =
  /\b(?:(?:client|server) capabilit(?:y|ies)[,:]?|capability:|capability (?:named|called)) $/i;
const nounAfter = /^ (?:(?:client|server) )?capability/;

export const coreCarriers = ["client-capabilities", "server-capabilities"] as const;

export const isCoreCapability = (name: string): boolean =>
  coreCarriers.some((carrier) => coreFieldsAt(carrier).includes(name));

/** The paths to the fields of an object in inline code, and to the fields of those that MCP has. */
function pathsInObject(span: string): string[][] {
  try {
    const whole = new SketchReader(span).value();
    const object = whole.members?.get("capabilities") ?? whole;
    return [...(object.members ?? [])].flatMap(([key, member]) => {
      const inner = keysOf(member);
      return isCoreCapability(key) && inner.length > 0 ? inner.map((each) => [key, each]) : [[key]];
    });
  } catch (error) {
    if (error instanceof TooDeep) return [];
    throw error;
  }
}

/** What a span names: `clientCapabilities.sampling.tools`, "the `tasks` capability", "Client capability: `{ x: true }`", or a row under "Capability". */
export function capabilitiesIn(
  span: string,
  sentence: Sentence,
  vocabulary: Vocabulary,
): MentionedCapability[] {
  const isObject = span.startsWith("{");
  if (sentence.forbids || !(isObject || /^[a-z][\w.]*$/i.test(span))) return [];
  const [before, after] = around(sentence, span);
  if (phrases.aside.test(before) || /^(?:true|false|null|\w*capabilities)$|^[A-Z]\w*$/.test(span)) return [];
  const steps = span.split(".");
  const rooted = !isObject && /capabilities$/i.test(steps[0] ?? "");
  const cells = cellsOf(sentence.text);
  const isRow = !isObject && /\bCapability$/.test(sentence.columns?.[cells.indexOf(`\`${span}\``)] ?? "");
  const side = isRow ? cells.find((cell) => /^(?:client|server)s?$/i.test(cell)) : undefined;
  const noun = nounAfter.exec(after)?.[0] ?? nounBefore.exec(before.slice(-40))?.[0];
  if (!rooted && !isRow && noun === undefined) return [];
  const subject = rooted ? subjectsOf(before.replace(/`[^`]*`/g, " "))[0] : undefined;
  // Who "checks" or "reads" a capability is not its owner.
  const setter = /\b(?:set|include|add)s? $/.test(before) ? subject : undefined;
  const labels =
    rooted || isRow || noun?.endsWith(": ")
      ? [side, setter && setter !== "server" ? "client" : setter, sentence.lead, sentence.heading]
      : [];
  const owners =
    [
      [capabilitiesNamed(rooted ? (steps[0] ?? "") : (noun ?? "")) ?? []].flat(),
      advertisedOn(before, vocabulary),
      ...labels.map((text = "") => capabilitiesLabelled(text, vocabulary)),
    ].find((found) => found.length > 0) ?? [];
  const paths = isObject ? pathsInObject(span) : [rooted ? steps.slice(1) : steps];
  return paths.map((path) => ({ path, owners, rooted: rooted || isObject }));
}
