import { distinct, groupBy } from "../../collections.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import type { NamedType } from "../../model/facts.js";
import { Topics } from "../../model/topics.js";
import { coreDefinitions } from "../../spec/core-schema.js";
import type { Outline } from "../outline.js";
import type { Vocabulary } from "./carriers.js";
import { type DeclaredCarrier, declaredCarriers, declaredMethod } from "./declared-carriers.js";
import { type DeclaredKey, keysDeclaredIn } from "./declared-keys.js";
import { DeclaredTypes } from "./declared-types.js";
import { type Drawn, readDiagrams } from "./diagrams.js";
import { FieldTables } from "./field-tables.js";
import { labelledIdentifier, soleIdentifier } from "./identifier.js";
import { accessPath, keysMentionedIn, type MentionedKey } from "./mentioned-keys.js";
import { type MethodRow, readMethodTables } from "./method-tables.js";
import { isCoreKey } from "./protocol.js";
import { restatements } from "./restatements.js";
import { calledInPrograms, shownInPrograms } from "./sample-code.js";
import type { Sentence } from "./sentences.js";
import { keysShownIn, type ShownKey } from "./shown-keys.js";
import { readShown, type Shown } from "./shown-messages.js";
import { isPrefixed } from "./wire.js";

/** What a document holds, read by kind and not yet tied together. In order of trust. */
export interface Evidence extends Vocabulary {
  outline: Outline;
  topics: Topics;
  methodRows: MethodRow[];
  declared: readonly NamedType[];
  types: DeclaredTypes;
  carriers: DeclaredCarrier[];
  declaredKeys: DeclaredKey[];
  shown: Shown[];
  shownKeys: ShownKey[];
  drawn: Drawn[];
  tables: FieldTables;
  sentences: readonly Sentence[];
  mentions: MentionedKey[];
  sentencesIn: (section: string) => readonly Sentence[];
  /** The sentences that have this name in code, and the comment of the type that has it. */
  sentencesNaming: (name: string) => readonly Sentence[];
  /** Whether the prose has this name in code, alone or as the end of a path. */
  isNamed: (name: string) => boolean;
  identifier?: string;
  /** A document with no name or prefixed key of its own proposes a change to MCP itself. */
  amendsMcp: boolean;
}

const appsMark =
  /^ui\/|^ui:\/\/|\b(?:host(?:Context|Capabilities)|appCapabilities)\b|\bMCP Apps?\b|\b(?:[Aa]pp|View)s? (?:MUST|SHOULD|MAY|call|send)/;

export function gatherEvidence(
  outline: Outline,
  declared: readonly NamedType[],
  sentences: readonly Sentence[],
  reporter: Reporter,
): Evidence {
  const topics = new Topics(outline.sections);
  const definitions = new Map([
    ...coreDefinitions(),
    ...declared.map(({ name, schema }) => [name, schema] as const),
  ]);
  const types = new DeclaredTypes(declared, definitions, topics);
  const shown = readShown(outline, reporter);
  const spans = sentences.flatMap((sentence) => sentence.spans);
  const methods = new Set([
    ...shown.map(({ message }) => message?.method),
    ...declared.map((type) => declaredMethod(type, definitions)),
  ]);
  const hasApps = [...methods, ...spans, ...sentences.map(({ words }) => words)].some((text) =>
    appsMark.test(text ?? ""),
  );
  const vocabulary = { hasApps, isMethod: (name: string) => methods.has(name) };

  const carriers = declaredCarriers([...restatements(outline, types), ...declared], types);
  const declaredKeys = carriers.flatMap((carrier) => keysDeclaredIn(carrier, definitions));
  const keysOf = (examples: Shown[]) => examples.flatMap((example) => keysShownIn(example, vocabulary));
  const inExamples = keysOf(shown);
  const placed = new Set([...declaredKeys, ...inExamples].map(({ key }) => key));
  const inPrograms = keysOf(shownInPrograms(outline)).filter(
    ({ key }) => isPrefixed(key) && !placed.has(key),
  );
  const shownKeys = [...inExamples, ...inPrograms];
  const mentions = sentences.flatMap(keysMentionedIn);
  const keys = [...declaredKeys, ...shownKeys, ...mentions.filter(({ holder }) => holder)];
  const identifier = labelledIdentifier(outline) ?? soleIdentifier(keys);
  const isVendors = (key: string) =>
    isPrefixed(key) && !isCoreKey(key) && !/^(?:io\.)?modelcontextprotocol/.test(key);
  const bySection = groupBy(sentences, ({ section }) => section);
  const naming = groupBy(
    sentences.flatMap((sentence) =>
      distinct([...sentence.spans, sentence.describes]).map((name) => ({ name, sentence })),
    ),
    ({ name }) => name,
  );
  const named = new Set(spans.map((span) => accessPath(span)?.steps.at(-1)));
  return {
    ...vocabulary,
    outline,
    topics,
    methodRows: readMethodTables(outline, definitions),
    declared,
    types,
    carriers,
    declaredKeys,
    shown,
    shownKeys,
    drawn: [...readDiagrams(outline), ...calledInPrograms(outline)],
    tables: new FieldTables(outline, definitions, reporter),
    sentences,
    mentions,
    sentencesIn: (section) => bySection.get(section) ?? [],
    sentencesNaming: (name) => naming.get(name)?.map(({ sentence }) => sentence) ?? [],
    isNamed: (name) => named.has(name),
    identifier,
    amendsMcp: !identifier && !hasApps && !keys.some(({ key }) => isVendors(key)),
  };
}
