import type { Position } from "../../diagnostics/diagnostic.js";
import { plainText } from "../../markdown/document.js";
import type { Definitions, Schema } from "../../schema/schema.js";
import type { Outline } from "../outline.js";
import { arrowsIn, type Ends, partiesIn } from "./parties.js";
import type { Half } from "./protocol.js";
import { typeInCode } from "./type-phrases.js";
import { isPrefixed } from "./wire.js";

/** A row of a table that lists methods. */
export interface MethodRow extends Partial<Record<Half, Schema>> {
  method: string;
  ends: Ends[];
  notification: boolean;
  section: string;
  at: Position;
}

export function readMethodTables({ placed }: Outline, definitions: Definitions): MethodRow[] {
  return placed.flatMap(({ block, section }) => {
    if (block.kind !== "table") return [];
    const titles = block.header.map(plainText);
    const column = (title: RegExp) => titles.findIndex((each) => title.test(each));
    const names = column(/\b(?:method|notification|rpc)s?(?: name)?$|^(?:request|message|operation)s?$/i);
    if (names < 0) return [];
    return block.rows.flatMap(({ cells, at }): MethodRow[] => {
      const texts = cells.map(plainText);
      const cell = (title: RegExp) => texts[column(title)] ?? "";
      const methods = (texts[names] ?? "").replace(/ \([^()]*\)/g, "").split(/, | \/ /);
      if (!methods.every(isPrefixed)) return [];
      const senders = partiesIn(cell(/^(?:sender|from|sent by|caller|initiator)$/i)).map((sender) => ({
        sender,
      }));
      const type = (title: RegExp) => {
        const schema = cell(title) ? typeInCode(cell(title), { at, definitions }) : undefined;
        return schema?.$ref || schema?.properties ? schema : undefined;
      };
      return methods.map((method) => ({
        method,
        ends: senders.length > 0 ? senders : (texts.map(arrowsIn).find((ends) => ends.length > 0) ?? []),
        notification:
          /^notification/i.test(titles[names] ?? "") || /^notification/i.test(cell(/^(?:kind|type)$/i)),
        params: type(/^param/i),
        result: type(/^(?:result|response|returns)/i),
        section,
        at,
      }));
    });
  });
}
