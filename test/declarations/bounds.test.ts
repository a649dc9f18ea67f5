import { expect, test } from "vitest";
import { constrainedBy } from "../../generator/declarations/index.js";

const [number, string] = [{ type: "number" }, { type: "string" }];
const [strings, numbers] = [string, number].map((items) => ({ type: "array", items }));

test.each([
  [number, "Between 1 and 5.", { minimum: 1, maximum: 5 }],
  [number, "Rating between `1` and `5`, inclusive.", { minimum: 1, maximum: 5 }],
  [number, "Delay. Integer from -1 to 1,000.", { type: "integer", minimum: -1, maximum: 1000 }],
  [number, "Opacity (0 to 0.5).", { minimum: 0, maximum: 0.5 }],
  [number, "Must be at least 2 and at most 4.", { minimum: 2, maximum: 4 }],
  [number, "Rows on a page, at most 100.", { maximum: 100 }],
  [number, "Must not exceed 9.", { maximum: 9 }],
  [string, "At most 10,000 characters.", { maxLength: 10_000 }],
  [string, "A non-empty string of up to 40 characters.", { minLength: 1, maxLength: 40 }],
  [strings, "Up to 50 items.", { maxItems: 50 }],
  [string, "Up to 80 characters.", { maxLength: 80 }],
  [string, "Up to 80 Unicode characters long.", { maxLength: 80 }],
  [numbers, "Delays in seconds, at most 5 values.", { maxItems: 5 }],
  [strings, "The recipients. At most 5 recipients.", { maxItems: 5 }],
  [{ type: "array", items: { $ref: "#/$defs/MenuButton" } }, "Up to 3 buttons.", { maxItems: 3 }],
  [strings, "At least 1 tag.", { minItems: 1 }],
  [
    strings,
    "Tags, at most 5, each at most 20 characters.",
    { maxItems: 5, items: { ...string, maxLength: 20 } },
  ],
  [numbers, "A list of numbers between 0 and 1.", { items: { ...number, minimum: 0, maximum: 1 } }],
])("on %j, %j is a bound", (schema, text, added) => {
  expect(constrainedBy(schema, text)).toEqual({ ...schema, ...added });
});

test.each([
  [number, "Usually between 1 and 5."],
  [number, "Should be at most 5."],
  [number, "Clamped to between 1 and 5."],
  [number, "Raised from 1 to 5."],
  [number, "Not between 1 and 5."],
  [number, "Between 1 and 5, exclusive."],
  [number, "Between 1 and 5, or 0 for none."],
  [number, "Between 5 and 1."],
  [number, "Timeout, at most 5 seconds."],
  [number, "Timeout in milliseconds, at most 5 (seconds)."],
  [number, "Timeout in milliseconds, at least 1 second, at most 5."],
  [number, "At most 1,5 seconds."],
  [number, "At most 1:30."],
  [number, "Up to 80 characters."],
  [numbers, "Delays, at most 5 secs."],
  [numbers, "Metres walked, at most 5 metres."],
  [numbers, "At most 1 week."],
  [numbers, "At least 1 second, at most 5."],
  [strings, "Prompts, up to 500 tokens."],
  [strings, "Up to 80 code points."],
  [strings, "At most 2 hidden items."],
  [string, "At most 2 special characters."],
  [string, "Up to 80 characters, excluding spaces."],
  [number, "When paging, at most 5."],
  [string, "At most 4 KiB."],
  [string, "Between 1 and 5."],
  [strings, "Hosts keep at most 3 items."],
  [strings, "Up to 3 items are kept."],
  [strings, "At most 200 characters."],
  [numbers, "Between 1 and 5."],
])("on %j, %j is none", (schema, text) => expect(constrainedBy(schema, text)).toEqual(schema));
