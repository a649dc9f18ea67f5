import type { StringConstraints } from "../openai/types/index.js";
import { isUri } from "../runtime/formats.js";

function isDate(text: string): boolean {
  if (!/^\d{4}-\d\d-\d\d$/.test(text)) return false;
  // `Date` rolls 30 February over into March.
  const date = new Date(text);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(text);
}

const timeOfDay = /^T(?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/i;
const isDateTime = (text: string): boolean => isDate(text.slice(0, 10)) && timeOfDay.test(text.slice(10));

const longestEmail = 254;
const emailAddress =
  /^[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@(?:[a-z\d](?:[a-z\d-]*[a-z\d])?\.)+[a-z\d](?:[a-z\d-]*[a-z\d])?$/i;
const isEmail = (text: string): boolean => text.length <= longestEmail && emailAddress.test(text);

type TextFormat = NonNullable<StringConstraints["format"]>;

export const textFormats: Record<TextFormat, { test: (text: string) => boolean; expected: string }> = {
  date: { test: isDate, expected: "a date such as 2030-01-31" },
  "date-time": { test: isDateTime, expected: "a date and time such as 2030-01-31T09:00:00Z" },
  email: { test: isEmail, expected: "an email address" },
  uri: { test: isUri, expected: "a URI" },
};
