import { groupBy } from "../collections.js";
import { type Definitions, type Json, type JsonObject, own, type Schema } from "./schema.js";
import { requiredKeys, schemasAt, shapesOf } from "./shapes.js";

const markOf = (key: string, value?: Json): string => JSON.stringify([key, value]);

/** What every object that `arm` accepts has: its required keys, with their values where those are fixed. */
function marksOf(arm: Schema, definitions: Definitions): string[] {
  const [shape, other] = shapesOf([arm], definitions);
  if (!shape || other || !shape.every((part) => part.type === "object")) return [];
  return requiredKeys(shape).map((key) =>
    markOf(key, schemasAt(shape, key)?.find((field) => field.const !== undefined)?.const),
  );
}

/** Gives the arms of a union that might accept an object, without a look at all the others. */
export function armIndex(
  arms: readonly Schema[],
  definitions: Definitions,
): (object: JsonObject) => Schema[] {
  const marks = new Map(arms.map((arm) => [arm, marksOf(arm, definitions)]));
  const uses = groupBy([...marks.values()].flat(), (mark) => mark);
  const count = (mark: string) => uses.get(mark)?.length ?? 0;
  const byRarest = groupBy(arms, (arm) => marks.get(arm)?.sort((a, b) => count(a) - count(b))[0]);
  return (object) => {
    const shown = Object.keys(object).flatMap((key) => {
      const value = own(object, key);
      return value && typeof value === "object" ? markOf(key) : [markOf(key), markOf(key, value)];
    });
    return [...shown, undefined].flatMap((mark) => byRarest.get(mark) ?? []);
  };
}
