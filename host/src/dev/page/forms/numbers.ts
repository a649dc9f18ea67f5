const decimal = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

const digitsOf = (number: string): string => number.replace(/e.*|\D/gi, "").replace(/^0+|0+$/g, "");

/** Throws, in words for the user, unless the text is a number that can be sent as it was typed. */
export function numberIn(typed: string): number {
  const text = typed.trim();
  if (!decimal.test(text)) throw new Error("Expected a number.");
  const number = Number(text);
  if (!Number.isFinite(number)) throw new Error(`${text} is too large for a JSON number.`);
  if (digitsOf(text) === digitsOf(String(number))) return number;
  throw new Error(`${text} has more digits than a number can hold, and would be sent as ${number}.`);
}

/** As `JSON.parse`, which would round such a number in silence. */
export function parseExactly(json: string): unknown {
  const value: unknown = JSON.parse(json);
  for (const [, number] of json.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|(-?\d[\d.e+-]*)/gi))
    if (number) numberIn(number);
  return value;
}
