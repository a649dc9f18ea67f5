import { camelCase } from "change-case";
import type { Operation, Slot } from "../model/facts.js";
import { refName } from "../schema/schema.js";

/** A key or a method without its vendor. */
export const localName = (name: string): string => name.replace(/^x-[^-]+-|^[^/]+\//, "");

const withoutMarker = (method: string): string => method.replace(/(?<=^|\/)notifications\//, "");

const asNames = (wishes: readonly string[], fallback: string): string[] =>
  wishes.map((wish) => camelCase(wish) || fallback);

/** Names for a slot, the shortest first. Each later one says more of its place, so that none needs a number. */
export function slotNameWishes({ key, carrier, path }: Pick<Slot, "key" | "carrier" | "path">): string[] {
  const local = localName(key);
  const place = carrier.replace(/capabilities$/, "capability");
  const [, half = place, subject = ""] = /^(params|result|type):(.*)$/s.exec(place) ?? [];
  const kind = half === "type" ? subject : half;
  const full = half === "type" ? subject : `${withoutMarker(subject)} ${half}`;
  const shortest = place.endsWith("-capability") ? `${local} capability` : local;
  return asNames(
    [shortest, `${local} ${kind}`, `${local} ${full}`, `${key} ${full}`, `${path.join(" ")} ${full}`],
    "slot",
  );
}

/** `notifications/tasks` in the spec `tasks` has no word of its own, so its params' type lends one. */
function nameFromParams({ params, kind }: Operation): string {
  const type = params.$ref ? refName(params.$ref) : "";
  return type.replace(/(?:Notification|Request)?(?:Params)?$/, "") || kind;
}

/** Names for an operation, the shortest first. None repeats the name of the spec, which callers have just typed. */
export function operationNameWishes(operation: Operation, specName: string): string[] {
  const { id, kind, toolField = "" } = operation;
  if (kind === "tool") {
    const capability = localName(id.slice(0, -toolField.length - 1));
    return asNames([`${toolField.replace(/tool$/i, "") || "call"} ${capability}`, id], "operation");
  }
  const local = localName(withoutMarker(id));
  const stutters = (wish: string) => camelCase(wish) === camelCase(specName);
  const wishes = stutters(local) ? [nameFromParams(operation), kind] : [local];
  return asNames(
    [...wishes, id, `${id} ${kind}`].filter((wish) => !stutters(wish)),
    "operation",
  );
}
