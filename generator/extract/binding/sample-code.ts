/** What only a program in the document has. A README often shows its keys and methods in no other way. */
import type { CodeBlock } from "../../markdown/document.js";
import type { Doubt } from "../../model/facts.js";
import { captionAt, type Outline } from "../outline.js";
import type { Drawn } from "./diagrams.js";
import { isJsonBlock } from "./example-blocks.js";
import { type Sketch, SketchReader, TooDeep } from "./loose-json.js";
import { fromServer, isCoreMethod, toServer } from "./protocol.js";
import type { Shown } from "./shown-messages.js";
import { isPlaceholder, isPrefixed } from "./wire.js";

const holder = /\b(_?meta|capabilities)["']?\s*[:=]\s*(?=\{)/g;
const constructed = /\bnew \w*?(Server|Client)\(/g;

/** In a program, what is no literal is an expression, and not a type. */
const withoutCode = ({ value, members, items }: Sketch): Sketch => ({
  value,
  members: members && new Map([...members].map(([key, member]) => [key, withoutCode(member)])),
  items: items?.map(withoutCode),
  exact: false,
});

function objectsIn({ text }: CodeBlock): { sketch: Sketch; label: string }[] {
  const reader = new SketchReader(text);
  const owners = [...text.matchAll(constructed)];
  try {
    return [...text.matchAll(holder)].flatMap(({ 0: opening, 1: name = "", index }) => {
      if (index < reader.offset) return [];
      reader.offset = index + opening.length;
      const members = new Map([[name.replace(/^meta/, "_meta"), withoutCode(reader.value())]]);
      return [
        {
          sketch: { members, exact: false },
          label: owners.findLast((owner) => owner.index < index)?.[1] ?? "",
        },
      ];
    });
  } catch (error) {
    if (error instanceof TooDeep) return [];
    throw error;
  }
}

/** The `_meta` and `capabilities` objects of the programs. */
export function shownInPrograms({ placed }: Outline): Shown[] {
  return placed.flatMap(({ block, section, heading }, order) =>
    block.kind === "code" && !isJsonBlock(block) && !/^(?:export )?(?:interface|type) /m.test(block.text)
      ? objectsIn(block).map((found) => ({
          ...found,
          json: false,
          // A program has many objects, so its caption tells only whose capabilities it sets.
          caption: found.sketch.members?.has("capabilities") ? captionAt(placed, order) : "",
          heading,
          order,
          section,
          at: block.at,
        }))
      : [],
  );
}

const sdkCall =
  /\b(\w{1,40})\.(?:(?:send_?)?(?:[Rr]equest|[Nn]otification)|(set(?:Request|Notification)Handler))\(\s*(?:\{\s*["']?method["']?:\s*)?["']([^"'\n]+)["']/g;

/** The messages that programs send or handle on an SDK's client or server, as if they were drawn. */
export function calledInPrograms({ placed }: Outline): Drawn[] {
  const programs = placed.flatMap(({ block, section }) =>
    block.kind === "code" ? [{ block, section }] : [],
  );
  const classes = new Map(
    programs.flatMap(({ block }) =>
      [...block.text.matchAll(/\b(\w{1,40}) = new (\w+)\(/g)].map(([, name, type]) => [name, type] as const),
    ),
  );
  return programs.flatMap(({ block: { text, at }, section }) =>
    [...text.matchAll(sdkCall)].flatMap(([, name = "", handles, method = ""]): Drawn[] => {
      const side = /(?:client|server)$/i.exec(classes.get(name) ?? name)?.[0].toLowerCase();
      if (!side || !isPrefixed(method) || isCoreMethod(method)) return [];
      const [sender, receiver] = (side === "client") === !handles ? toServer : fromServer;
      return [{ method, sender, receiver, dashed: false, called: true, section, at }];
    }),
  );
}

/** A method as JavaScript, zod, Python, YAML or JSON Schema spell it. */
const methodLiteral =
  /\bmethod["']?\s*[:=]\s*(?:z\.literal\(|Literal\[|\{\s*"const":\s*)?["']([^"'\n]+)["']|^[ -]*method: ([\w./$-]+)$/gm;

/** The methods that any code names. Those that nothing else gives are not to be lost in silence. */
export function methodsInCode({ placed }: Outline): Doubt[] {
  return placed.flatMap(({ block, section }) =>
    [...(block.kind === "code" ? block.text.matchAll(methodLiteral) : [])].flatMap(
      ([, quoted, bare = "", name = quoted ?? bare]): Doubt[] =>
        isPrefixed(name) && !isPlaceholder(name)
          ? [
              {
                kind: "method",
                name,
                reason: "only code that is no message names it",
                section,
                origin: "example",
                at: block.at,
              },
            ]
          : [],
    ),
  );
}
