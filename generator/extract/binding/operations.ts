import { distinct, groupBy } from "../../collections.js";
import type { Operation, Slot } from "../../model/facts.js";
import { own } from "../../schema/schema.js";
import { capabilityOwners } from "./carriers.js";
import { type DeclaredTypes, wordsOf } from "./declared-types.js";
import { directionOf, gateFor, versionsOf } from "./direction.js";
import type { Surroundings } from "./key-places.js";
import {
  commentedType,
  type Half,
  halfSchema,
  likeliestType,
  sharedWith,
  statedHalf,
  typeUnderTitle,
} from "./message-types.js";
import type { MethodEvidence } from "./methods.js";
import { deprecatedName, type Sentence } from "./sentences.js";
import { coreMethods, methodOfTitle, withoutMarker } from "./wire.js";

/** Keeps the declarations that comments give to methods from being fitted to anything else. */
export function takeCommentedTypes(methods: Iterable<MethodEvidence>, types: DeclaredTypes): void {
  for (const { sentences, envelope } of methods) {
    const names = [commentedType(sentences, "params"), commentedType(sentences, "result"), envelope?.name];
    for (const name of names) if (name) types.take(name);
  }
}

/** `underTitle` are the sentences under a heading that names the method. */
function isNotification(
  { method, shown, sentences, envelope, sketch }: MethodEvidence,
  underTitle: readonly Sentence[],
): boolean {
  if (sketch) return sketch.notification;
  if (shown.some(({ message }) => message?.half === "result")) return false;
  if (shown.some(({ message }) => message?.notification) || /(?:^|\/)notifications\//.test(method))
    return true;
  const said =
    sentences.some(({ text }) => text.includes(`\`${method}\` notification`)) ||
    underTitle.some(({ words }) => /(?:^a|\bthis|\bis a) notification\b/i.test(words));
  return said || Boolean(envelope?.name.endsWith("Notification"));
}

/** "`acme/b` takes the same params as `acme/a`" gives the one the type of the other. */
function withSharedHalves(operations: readonly Operation[], methods: readonly MethodEvidence[]): Operation[] {
  const byMethod = new Map(operations.map((operation) => [operation.method, operation]));
  const sentencesOf = new Map(methods.map(({ method, sentences }) => [method, sentences]));
  return operations.map((operation) => {
    const shared = (half: Half) => {
      const schema = operation[half];
      if (!schema || schema.$ref) return schema;
      const other = sharedWith(operation.method, sentencesOf.get(operation.method) ?? [], half);
      return byMethod.get(other ?? "")?.[half] ?? schema;
    };
    return { ...operation, params: shared("params") ?? operation.params, result: shared("result") };
  });
}

export function operationsOf(
  methods: readonly MethodEvidence[],
  slots: readonly Slot[],
  types: DeclaredTypes,
  around: Surroundings,
) {
  const { topics, tables, sentencesIn } = around;
  const capabilities = slots.filter(({ carrier }) => capabilityOwners[carrier]);
  const capabilitiesIn = groupBy(capabilities, ({ section }) => section);
  const capabilitiesNamed = groupBy(capabilities, ({ key }) => key);

  /** A core method is the spec's own business where a section with a capability is named after it. */
  const homeOfCore = ({ method, shown }: MethodEvidence) =>
    shown
      .flatMap(({ section }) => topics.lineage(section))
      .find(
        (section) => capabilitiesIn.has(section) && topics.get(section)?.title.split(/\s/).includes(method),
      );

  const sectionsOf = (evidence: MethodEvidence): string[] => {
    const { method, shown, sentences, envelope, sketch } = evidence;
    if (sketch) return [sketch.section];
    const comments = sentences.filter(({ describes }) => describes);
    if (!coreMethods.has(method)) {
      return [...(envelope ? [envelope] : []), ...comments, ...shown, ...sentences].map(
        ({ section }) => section,
      );
    }
    const home = homeOfCore(evidence);
    if (home) return [home];
    return commentedType(comments, "params") || commentedType(comments, "result")
      ? comments.map(({ section }) => section)
      : [];
  };

  const defined = methods
    .map((evidence) => ({ evidence, sections: sectionsOf(evidence) }))
    .filter((each) => each.sections.length > 0);
  const crowds = groupBy(defined, ({ sections }) => topics.top(sections[0] ?? ""));

  const operations = defined.map(({ evidence, sections }): Operation => {
    const { method, shown, sentences, envelope, sketch } = evidence;
    const [section = ""] = sections;
    const core = coreMethods.get(method);
    const alone = crowds.get(topics.top(section))?.length === 1;
    const titled = distinct(sections).filter((id) => methodOfTitle(topics.get(id)?.title ?? "") === method);
    // Under a heading that names it, a sentence may call the method "this" or not name it at all.
    const underTitle = titled.flatMap(sentencesIn);
    const notification = isNotification(evidence, underTitle);
    const half = (wanted: Half) => {
      const sketched = sketch?.[wanted];
      if (sketched) return { schema: sketched, declared: false };
      const samples = shown.flatMap(({ message, section: where }) =>
        message?.half === wanted && message.body !== undefined
          ? [{ value: message.body, section: where }]
          : [],
      );
      const words = wordsOf(method);
      const name =
        commentedType(sentences, wanted) ??
        statedHalf([...sentences, ...(alone ? sentencesIn(section) : underTitle)], wanted, types) ??
        likeliestType({ half: wanted, words, sections, samples, alone }, types)?.name ??
        (samples.length === 0 ? typeUnderTitle(titled, wanted, notification, types) : undefined);
      const tabled = name
        ? undefined
        : tables.take({ half: wanted, sections, samples, alone: alone || titled.length > 0 });
      return { schema: tabled ?? halfSchema(name, samples, types), declared: Boolean(name ?? tabled) };
    };
    const enveloped = own(envelope?.schema.properties, "params");
    const params = enveloped ? { schema: enveloped, declared: true } : half("params");

    const prefixes = withoutMarker(method)
      .split("/")
      .map((_, index, steps) => steps.slice(0, steps.length - index).join("/"));
    const gates = [
      ...prefixes.flatMap((prefix) => capabilitiesNamed.get(prefix) ?? []),
      ...topics.lineage(section).flatMap((outer) => capabilitiesIn.get(outer) ?? []),
    ];
    const direction = core ?? directionOf(method, [...sentences, ...underTitle], gates);
    const deprecated = sentences.some((sentence) => deprecatedName(sentence, sentence.spans) === method);
    return {
      id: method,
      kind: notification ? "notification" : "request",
      method,
      core: core && true,
      defined: core && sketch && true,
      sender: direction?.[0],
      receiver: direction?.[1],
      params: params.schema,
      result: notification ? undefined : half("result").schema,
      capability: direction && gateFor(direction, gates)?.id,
      versions: core ? undefined : versionsOf(sentences),
      deprecated: deprecated || undefined,
      section,
      origin: params.declared ? "declared" : shown.length > 0 ? "example" : "prose",
      at: (envelope ?? sketch ?? sentences[0] ?? shown[0])?.at,
    };
  });
  return withSharedHalves(operations, methods);
}
