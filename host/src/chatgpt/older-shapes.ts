import { type Finding, isRecord, keyOf, valueAt } from "@extgen/sdk/internal";
import { type MentionSearchResult, type ResourceInput, type RuleName, slots } from "@extgen/sdk/openai";
import { rawField } from "./tool-results.js";

/** A value in the spec's shape, and a warning for each part that came in one that only OpenAI's SDK still has. */
export interface Upgraded {
  readonly value: unknown;
  readonly findings: Finding[];
}

const olderShape = (subject: string, what: string, fix: string): Finding => ({
  rule: "older-shape" satisfies RuleName,
  severity: "warning",
  subject,
  message: `It has ${what}, which OpenAI's SDK still supports and the spec lacks.`,
  fix,
});

const olderThumbnail = "x-openai-preview";

/** The options of a field or of its items, wherever they can stand. */
const optionsOf = (field: unknown): unknown[] =>
  [field, valueAt(field, ["items"])].flatMap((holder) =>
    ["oneOf", "anyOf", keyOf(slots.fieldSuggestions)].flatMap((key) => valueAt(holder, [key])),
  );

/** Changes `field` in place. */
function upgradeField(name: string, field: unknown): Finding[] {
  const subject = `form field ${JSON.stringify(name)}`;
  const findings: Finding[] = [];
  const [inputKey, thumbnailKey] = [keyOf(slots.fieldInput), keyOf(slots.choiceThumbnail)];
  const input = valueAt(field, [inputKey]);
  if (isRecord(input) && input.type === "file") {
    Object.assign(input, { type: "resource" } satisfies Partial<ResourceInput>);
    findings.push(olderShape(subject, `${inputKey} of type "file"`, 'Use the type "resource".'));
  }
  for (const option of optionsOf(field)) {
    if (!isRecord(option) || option[olderThumbnail] === undefined) continue;
    option[thumbnailKey] ??= option[olderThumbnail];
    delete option[olderThumbnail];
    findings.push(olderShape(subject, olderThumbnail, `Name it ${thumbnailKey}.`));
  }
  if (numberChoicesOf(field)) {
    findings.push(olderShape(subject, "an enum of numbers", "Offer strings, or use minimum and maximum."));
  }
  return findings;
}

export function numberChoicesOf(field: unknown): number[] | undefined {
  const [type, values] = [valueAt(field, ["type"]), valueAt(field, ["enum"])];
  if ((type !== "integer" && type !== "number") || !Array.isArray(values)) return undefined;
  return values.filter((value) => typeof value === "number");
}

export function upgradeForm(schema: unknown): Upgraded {
  const value: unknown = structuredClone(schema);
  const properties = valueAt(value, ["properties"]);
  const fields = Object.entries(isRecord(properties) ? properties : {});
  return { value, findings: fields.flatMap(([name, field]) => upgradeField(name, field)) };
}

/** For the structured content that the search tool `tool` returned. */
export function upgradeMentions(tool: string, result: unknown): Upgraded {
  const isOlder = (item: unknown): item is Record<string, unknown> =>
    isRecord(item) && item.type === "resource" && typeof item.resourceUri === "string";
  const sent = rawField<MentionSearchResult>(result, "items");
  if (!isRecord(result) || !Array.isArray(sent) || !sent.some(isOlder))
    return { value: result, findings: [] };
  const items = sent.map((item) => {
    if (!isOlder(item)) return item;
    const { resourceUri: uri, subtitle, ...rest } = item;
    return { name: item.title ?? uri, description: subtitle, ...rest, type: "resource_link", uri };
  });
  const fix = 'Return { type: "resource_link", uri, name, title, description }.';
  return {
    value: { ...result, ...({ items } satisfies Partial<MentionSearchResult>) },
    findings: [olderShape(`tool ${JSON.stringify(tool)}`, 'a mention of type "resource"', fix)],
  };
}
