/** Reads the tables and the bulleted lists that go through the fields of something. */
import type { Position } from "../../diagnostics/diagnostic.js";
import { markedText, type Paragraph, plainText, type Table } from "../../markdown/document.js";
import { captionAt, type Outline } from "../outline.js";
import { halfNamedBy } from "./phrases.js";
import type { Half } from "./protocol.js";
import { lastSentence, spansOf } from "./sentences.js";
import { isPrefixed } from "./wire.js";

export interface Field {
  /** Names, and `[]` for the items of an array. */
  path: string[];
  required: boolean;
  /** With its code in backticks. Absent when there is no such column. */
  type?: string;
  description: string;
  at: Position;
}

export interface FieldList {
  section: string;
  /** The half of a message that its header, caption or heading calls it. */
  half?: Half;
  /** The one method or key that its caption names. */
  subject?: string;
  fields: Field[];
  /** Whether it is surely about fields. A list with no type and nothing required may as well be of values. */
  certain: boolean;
}

const fieldName = /^(?:(?:params|result)\.)?([\w$-]+(?:\[\])?(?:\.[\w$-]+(?:\[\])?){0,8})(\?)?$/;
/** An entry of a definition list, which plain markdown takes for a paragraph. */
const definition = /^`[^`]+`(?: \([^)]*\))?:?\s: /;
const pathOf = (name: string) => name.match(/\[\]|[^.[\]]+/g) ?? [];
/** "Yes" with a footnote or a condition is not always. */
const yes = /^(?:y|yes|true|required|must|[✓✔✅]\uFE0F?)$/iu;
const saysRequired = (text: string) => /^\W*required[.):,]|[(,] ?required[),]|\. Required\.$/i.test(text);

function tableFields({ header, rows }: Table): Field[] {
  const titles = header.map(plainText);
  const column = (title: RegExp) => titles.findIndex((each) => title.test(each));
  const [type, required, optional] = [
    column(/^type$/i),
    column(/^req(?:uired)?[.?]?$/i),
    column(/^optional\??$/i),
  ];
  const described = column(/^(?:description|notes?|meaning|details)$/i);
  const listsFields = /\b(?:field|param|parameter|argument|property|name|key|setting)s?$/i.test(
    titles[0] ?? "",
  );
  if (!listsFields || Math.max(type, required, optional) < 1) return [];
  const fields = rows.flatMap(({ cells, at }): Field[] => {
    const [, name, marked] = fieldName.exec(plainText(cells[0] ?? [])) ?? [];
    const cell = (index: number) => markedText(cells[index] ?? []);
    const description = cell(described);
    const isRequired =
      yes.test(cell(required)) ||
      /^no$/i.test(cell(optional)) ||
      [description, cell(type)].some(saysRequired);
    return name
      ? [
          {
            path: pathOf(name),
            required: isRequired && !marked,
            type: type > 0 ? cell(type) : undefined,
            description,
            at,
          },
        ]
      : [];
  });
  return fields.length < rows.length ? [] : fields;
}

/** An item such as "`uri` (string, required): what to read". */
function itemField({ inlines, parent, at }: Paragraph): Field | undefined {
  const [, code = "", note, description = ""] =
    /^`([^`]+)` ?(?:\(([^)]*)\))? ?[:–—-]?(?: :)? ?(.*)/.exec(markedText(inlines)) ?? [];
  const [, name, marked] = fieldName.exec(code) ?? [];
  if (!name) return undefined;
  const type = note?.split(/, ?/).find((part) => !/^(?:required|optional|default)/i.test(part));
  const required = !marked && (saysRequired(`(${note})`) || saysRequired(description));
  return {
    path: [...((parent && itemField(parent)?.path) ?? []), ...pathOf(name)],
    required,
    type,
    description,
    at,
  };
}

export function readFieldLists({ placed }: Outline): FieldList[] {
  const lists: FieldList[] = [];
  let open: FieldList | undefined;
  let ofKeys = false;
  for (const [index, { block, section, heading }] of placed.entries()) {
    const start = (fields: Field[], certain: boolean, first = ""): FieldList => {
      const half = [first, lastSentence(captionAt(placed, index)), heading].map(halfNamedBy).find(Boolean);
      const [subject, another] = spansOf(captionAt(placed, index)).filter(isPrefixed);
      const list = { section, half, subject: another ? undefined : subject, fields, certain };
      lists.push(list);
      return list;
    };
    const isItem = block.kind === "paragraph" && (block.listed || definition.test(markedText(block.inlines)));
    if (!isItem || open?.section !== section) open = undefined;
    const fields = block.kind === "table" ? tableFields(block) : [];
    if (block.kind === "table" && fields.length > 0) start(fields, true, plainText(block.header[0] ?? []));
    // A list of the keys in `_meta` is no list of one key's fields.
    if (!isItem) ofKeys = block.kind === "paragraph" && /`_meta`[\w ]*:$/.test(markedText(block.inlines));
    const field = isItem && !ofKeys ? itemField(block) : undefined;
    if (!field) continue;
    open ??= start([], false);
    open.fields.push(field);
    open.certain ||=
      field.required || /^`?(?:string|number|integer|boolean|object|array)\b/i.test(field.type ?? "");
  }
  return lists.filter(({ certain }) => certain);
}
