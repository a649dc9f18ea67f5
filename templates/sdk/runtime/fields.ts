/** Whether `key` is data of `object` rather than inherited. V8 runs this faster than `Object.hasOwn`. */
export const hasOwn = (object: object, key: string): boolean =>
  Object.prototype.hasOwnProperty.call(object, key);

export const ownField = (object: Record<string, unknown>, key: string): unknown =>
  hasOwn(object, key) ? object[key] : undefined;
