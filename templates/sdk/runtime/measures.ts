export function codePointLength(text: string): number {
  let length = 0;
  for (let at = 0; at < text.length; length++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return length;
}

/** The keys that would reach the wire. */
export const keyCount = (object: object): number =>
  Object.values(object).filter((value) => value !== undefined).length;

function decimalPlaces(value: number): number {
  const [, fraction = "", exponent] = /(?:\.(\d+))?e(.+)/.exec(value.toExponential()) ?? [];
  return fraction.length - Number(exponent);
}

/** `value` times ten to the `places`, exactly. */
function scaled(value: number, places: number): bigint {
  const digits = value.toExponential().replace(/\.|e.+/g, "");
  return BigInt(digits + "0".repeat(places - decimalPlaces(value)));
}

/** Divides the decimals that JSON writes rather than their binary neighbours, so 4.35 is a multiple of 0.05. */
export function isMultipleOf(value: number, step: number): boolean {
  if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return value % step === 0;
  if (!Number.isFinite(value) || !Number.isFinite(step) || step === 0) return false;
  const places = Math.max(decimalPlaces(value), decimalPlaces(step));
  return scaled(value, places) % scaled(step, places) === 0n;
}
