import { phrases } from "./phrases.js";
import { around, type Sentence, split } from "./sentences.js";
import { type Container, containerOf, isPrefixed, isVendorKeyword } from "./wire.js";

/** A key in a sentence, such as `_meta["acme/ui"].mode: "wide"`. */
export interface MentionedKey {
  key: string;
  /** Absent for a bare name, when the sentence doesn't tell either. */
  container?: Container;
  /** The property that it stands under, or "" for a bare name. */
  holder: string;
  /** The steps after the key. */
  below: string[];
  /** What follows the colon. */
  annotation?: string;
  span: string;
  sentence: Sentence;
}

const step =
  /\[\s*(["'])(.*?)\1\s*\]|^["']([^"']*)["']|(?:^(?!(?:\w+\.)*(?:_meta|extensions|experimental)\.)|(?<=_meta|extensions|experimental)\.)([\w.-]+(?:\/[\w.-]*\w)+|x-[\w-]+)|\.?([A-Za-z_$][\w$]*)/y;

/** Splits `a["b"].c: d` into its steps and its annotation. */
export function accessPath(span: string): { steps: string[]; annotation?: string } | undefined {
  const steps: string[] = [];
  let end = 0;
  step.lastIndex = 0;
  for (let match = step.exec(span); match; match = step.exec(span)) {
    steps.push(match[2] ?? match[3] ?? match[4] ?? match[5] ?? "");
    end = step.lastIndex;
  }
  if (end === span.length) return { steps };
  const annotation = /^\??\s*[:=]\s*(.+)$/.exec(span.slice(end))?.[1];
  return annotation ? { steps, annotation } : undefined;
}

function impliedContainer(key: string, text: string): Container | undefined {
  const { words, spans } = split(text);
  if (isVendorKeyword(key))
    return /\b(?:field|option|schema|keyword|form)s?\b/i.test(words) ? "keyword" : undefined;
  const [before = "", after = ""] = text.split(key, 2);
  const isBeside = /_meta\b(?!\[|\.\w)/.test(
    `${before} ${after.slice(0, text.includes(" | ") ? undefined : 40)}`,
  );
  if (isBeside) return "meta";
  if (spans.includes("hostContext")) return "context";
  if (spans.some((span) => /^(?:\w+\.)*\w*capabilities\.(?:experimental|extensions)$/i.test(span)))
    return "capability";
  return /\bcapabilit/i.test(words) || words.search(phrases.advertises) >= 0 ? "capability" : undefined;
}

/** Whether a name with no slash stands where only a key of `_meta` can: in a list of them, or beside "`_meta`" and "key". */
function isPlainMetaKey(name: string, sentence: Sentence): boolean {
  const [before, after] = around(sentence, name);
  if (!/^[a-z][\w.-]*$/i.test(name) || name.includes("_meta")) return false;
  if (before === "")
    return /_meta`?(?: keys?| fields?)?:(?: (?:Key|Field|Name))?$|_meta`? (?:key|field)s?$/i.test(
      sentence.lead ?? sentence.heading ?? "",
    );
  const rest = after.slice(0, 200).replace(/^(?:,? (?:and |or )?`[^`]*`)*/, "");
  const opening = before.slice(-200).replace(/(?:`[^`]*`,? (?:and |or )?)*$/, "");
  return (
    /\bkeys?\b/i.test(sentence.words) &&
    (/^(?: keys?)? (?:in|under) (?:the )?`_meta`/.test(rest) || /`_meta`,? (?:the )?keys? $/.test(opening))
  );
}

export function keysMentionedIn(sentence: Sentence): MentionedKey[] {
  return sentence.spans.flatMap((span): MentionedKey[] => {
    if (isPlainMetaKey(span, sentence))
      return [{ key: span, container: "meta", holder: "_meta", below: [], span, sentence }];
    const { steps = [], annotation } = accessPath(span) ?? {};
    const index = steps.findIndex(
      (key, at) => containerOf(steps[at - 1], key) ?? (at === 0 && isPrefixed(key)),
    );
    const key = steps[index];
    if (key === undefined) return [];
    const holder = steps[index - 1] ?? "";
    const { text, heading = "", lead = heading } = sentence;
    const opensItem = text.startsWith(`\`${span}\``);
    const container = holder
      ? containerOf(holder, key)
      : (impliedContainer(key, text) ?? (opensItem ? impliedContainer(key, lead) : undefined));
    return [{ key, container, holder, below: steps.slice(index + 1), annotation, span, sentence }];
  });
}
