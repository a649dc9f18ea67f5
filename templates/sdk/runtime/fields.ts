/** Whether `key` is data of `object` rather than inherited. V8 runs this faster than `Object.hasOwn`. */
export const hasOwn = (object: object, key: string): boolean =>
  Object.prototype.hasOwnProperty.call(object, key);

export const ownField = (object: Record<string, unknown>, key: string): unknown =>
  hasOwn(object, key) ? object[key] : undefined;

let polluted = false;

/** Looks, once for each check, whether something has added a key to every object. */
export function noticePollution(): void {
  polluted = false;
  // oxlint-disable-next-line no-unused-vars -- unlike `Object.keys`, the loop allocates nothing
  for (const _key in Object.prototype) polluted = true;
}

/**
 * `object` where it inherits nothing but the built-in methods, and otherwise a stand-in with only
 * its own keys. The caller reads `constructor` itself: that tells V8 the shapes which this one
 * caller sees, and the whole test then compiles to nothing.
 */
export const ownFields = (object: Record<string, unknown>, constructor: unknown): Record<string, unknown> =>
  constructor === Object && Object.getPrototypeOf(object) === Object.prototype && !polluted
    ? object
    : standIn(object);

const standIn = (object: object): Record<string, unknown> => Object.assign(Object.create(null), object);
