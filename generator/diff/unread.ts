import { groupBy } from "../collections.js";
import type { Position } from "../diagnostics/diagnostic.js";
import type { Facts, Unread } from "../model/facts.js";
import { own, type Schema } from "../schema/schema.js";
import { mapChildren } from "../schema/walk.js";
import { code } from "../text/wording.js";
import { bothSides, type Change, changeId, type Pair, sides } from "./change.js";
import type { Context } from "./context.js";
import { keyStep } from "./schema/edit.js";

/** A type or a field that one of the versions declares in a way that could not be read. */
export interface NotCompared {
  subject: string;
  /** The code of the warning about it. */
  reason: string;
  at?: Position;
}

const subjectOf = ({ type, path, section }: Unread): string =>
  type ? type + path.map(keyStep).join("") : `ts block${section && ` in ${section}`}`;

export function notCompared(old: Facts, next: Facts): NotCompared[] {
  const parts = [...(old.unread ?? []), ...(next.unread ?? [])];
  const bySubject = new Map(parts.map((part) => [subjectOf(part), part]));
  return Array.from(bySubject, ([subject, { reason, at }]) => ({ subject, reason, at }));
}

/** `schema` with any value allowed at the end of these fields, through whatever lies between them. */
function blanked(schema: Schema, path: readonly string[]): Schema {
  const [key, ...rest] = path;
  if (key === undefined) return {};
  const { properties, ...outer } = schema;
  const field = own(properties, key);
  return {
    ...schema,
    ...mapChildren(outer, (child) => blanked(child, path)),
    ...(field && { properties: { ...properties, [key]: blanked(field, rest) } }),
  };
}

/** Both versions without what either could not read. Otherwise a type would seem gone, or a field wider. */
export function withoutUnread(facts: Pair<Facts>): Pair<Facts> {
  const parts = groupBy(
    sides.flatMap((side) => facts[side].unread ?? []),
    ({ type }) => type,
  );
  if (parts.size === 0) return facts;
  const names = bothSides((side) => new Set(facts[side].types.map(({ name }) => name)));
  return bothSides((side) => {
    const types = facts[side].types.flatMap((type) => {
      const paths = parts.get(type.name)?.map(({ path }) => path) ?? [];
      const lone = sides.some((one) => !names[one].has(type.name));
      if (lone && paths.some((path) => path.length === 0)) return [];
      return { ...type, schema: paths.filter((path) => path.length > 0).reduce(blanked, type.schema) };
    });
    return { ...facts[side], types };
  });
}

const printsOf = (parts: readonly Unread[] = []): string =>
  String(parts.map(({ fingerprint }) => fingerprint).sort());

/** The types of which the versions skip different declarations, so that they may not have read the same one. */
export function restatedAnew(facts: Pair<Facts>): Set<string> {
  const whole = bothSides((side) =>
    groupBy(facts[side].unread?.filter(({ path }) => path.length === 0) ?? [], ({ type }) => type),
  );
  const names = [...whole.old.keys(), ...whole.new.keys()];
  return new Set(names.filter((name) => printsOf(whole.old.get(name)) !== printsOf(whole.new.get(name))));
}

/** The text of such a part is all that there is to compare, so any edit to it is for a person to judge. */
export function diffUnread(context: Context): Change[] {
  const parts = bothSides((side) => groupBy(context.facts[side].unread ?? [], subjectOf));
  return [...new Set([...parts.old.keys(), ...parts.new.keys()])].flatMap((subject) => {
    const found = bothSides((side) => parts[side].get(subject) ?? []);
    const prints = bothSides((side) => printsOf(found[side]));
    const side = prints.new ? "new" : "old";
    const [part] = found[side];
    if (!part || prints.old === prints.new) return [];
    const where =
      prints.old && prints.new
        ? "Was edited in a part that is not read"
        : `Has a part that is not read in the ${side} version`;
    return context.locate(
      part,
      side,
    )({
      id: changeId("type", "changed", subject, prints.old, prints.new),
      kind: "changed",
      area: "type",
      subject,
      severity: "review",
      breaks: [],
      message: `${where} (${code(part.reason)}), so compare it yourself.`,
    });
  });
}
