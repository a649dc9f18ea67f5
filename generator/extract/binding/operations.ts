import { distinct, groupBy } from "../../collections.js";
import type { Fact, Operation, Origin, Slot } from "../../model/facts.js";
import { shapesOf } from "../../schema/shapes.js";
import { capabilityOwners } from "./carriers.js";
import { directionOf, directionOfFamily, gateFor, versionsOf } from "./direction.js";
import type { Evidence } from "./evidence.js";
import { halfOf } from "./halves.js";
import { isDefined, leadsOf, type MethodEvidence } from "./methods.js";
import { phrases } from "./phrases.js";
import { type Direction, fromServer, isCoreMethod, toServer } from "./protocol.js";
import { around, deprecatedName } from "./sentences.js";
import { familyOf, withoutMarker } from "./wire.js";

type Found = MethodEvidence & { origin: Origin };

function isNotification(found: Found, home: readonly string[], { topics, sentencesIn }: Evidence): boolean {
  const { method, rows, shown, sentences, envelope, titled } = found;
  if (/(?:^|\/)notifications\//.test(method) || rows.some((row) => row.notification)) return true;
  if (envelope && /(?:Request|Notification)$/.test(envelope.name))
    return envelope.name.endsWith("Notification");
  if (shown.some(({ message }) => message?.half === "result")) return false;
  if (shown.some(({ message }) => message?.notification)) return true;
  if (leadsOf(found).some((lead) => /\bnotifications\b/i.test(lead) && !/\b(?:request|method)/i.test(lead)))
    return true;
  const titles = titled.map((id) => topics.get(id)?.title ?? "");
  if (shown.length === 0 && titles.some((title) => /\bnotification\b/i.test(title))) return true;
  return (
    sentences.some((sentence) => around(sentence, method)[1].startsWith(" notification")) ||
    (shown.length === 0 &&
      home
        .flatMap(sentencesIn)
        .some(({ words }) => /^(?:this|a) notification/i.test(phrases.thisMessage.exec(words)?.[0] ?? "")))
  );
}

/** The sections that speak of a method, the one that defines it first. */
function sectionsOf({ method, rows, envelope, shown, titled, sentences, drawn }: Found): string[] {
  const comments = sentences.filter(({ describes }) => describes);
  const ids = (places: readonly { section: string }[]) => places.map(({ section }) => section);
  const first = isCoreMethod(method) ? titled : [];
  return distinct([
    ...first,
    ...ids([envelope ?? [], comments, shown].flat()),
    ...titled,
    ...ids([sentences, rows, drawn].flat()),
  ]);
}

/** The capabilities that may gate a method, nearest first. */
function gatesAround(capabilities: readonly Slot[], { topics, identifier }: Evidence) {
  const kinds = groupBy(capabilities, ({ path }) => path[0] === "extensions" || path[0] === "experimental");
  const [keyed = [], plain = []] = [kinds.get(true), kinds.get(false)];
  const inSection = groupBy(keyed, ({ section }) => section);
  const named = groupBy(keyed, ({ key }) => key);
  return (method: string, section: string): Slot[] => {
    const steps = withoutMarker(method).split("/");
    const prefixes = steps.map((_, index) => steps.slice(0, steps.length - index).join("/"));
    // A plain capability such as `resources.subscription` gates the methods that have its words.
    const isFor = ({ path }: Slot) =>
      path.every((step) =>
        steps.some(
          (each) => each.toLowerCase().replace(/\W|s$/g, "") === step.toLowerCase().replace(/s$/, ""),
        ),
      );
    return distinct([
      ...prefixes.flatMap((prefix) => named.get(prefix) ?? []),
      ...plain.filter(isFor),
      ...topics.lineage(section).flatMap((outer) => inSection.get(outer) ?? []),
      ...(isCoreMethod(method) ? [] : (named.get(identifier ?? "") ?? [])),
    ]);
  };
}

/** The boolean field of a capability whose description names the method. */
function settingFor(method: string, gate: Slot, { types }: Evidence): string | undefined {
  const fields = shapesOf([gate.schema], types.definitions)
    .flat()
    .flatMap(({ properties = {} }) => Object.entries(properties));
  return fields.find(
    ([, field]) =>
      field && field.type === "boolean" && field.description?.split(/[\s`]|\.$/).includes(method),
  )?.[0];
}

/** Those of `origins` that differ from the fact's own. */
function differing(origin: Origin, origins: NonNullable<Fact["origins"]>): Fact["origins"] {
  const entries = Object.entries(origins).filter(([, each]) => each && each !== origin);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

export function operationsOf(
  methods: readonly Found[],
  slots: readonly Slot[],
  evidence: Evidence,
): Operation[] {
  const { outline, topics, identifier, hasApps } = evidence;
  const capabilities = slots.filter(({ carrier }) => capabilityOwners[carrier]);
  const withCapability = new Set(capabilities.map(({ section }) => section));
  const gatesOf = gatesAround(capabilities, evidence);
  const defined = methods
    .filter((found) => isDefined(found, evidence, (section) => withCapability.has(section)))
    .map((found) => ({ found, sections: sectionsOf(found) }));
  const underTop = groupBy(defined, ({ sections }) => topics.top(sections[0] ?? ""));
  const inSection = groupBy(defined, ({ sections }) => sections[0]);

  const undirected = new Set<Operation>();
  const operations = defined.map(({ found, sections }): Operation => {
    const { method, rows, shown, sentences, envelope, titled } = found;
    const [section = ""] = sections;
    const home = distinct([...titled, ...(inSection.get(section)?.length === 1 ? [section] : [])]);
    const notification = isNotification(found, home, evidence);
    const where = { sections, home, alone: underTop.get(topics.top(section))?.length === 1, notification };
    const params = halfOf(found, "params", where, evidence);
    const result = notification ? undefined : halfOf(found, "result", where, evidence);
    const directed = directionOf(
      found,
      { notification, home, section, gates: gatesOf(method, section) },
      evidence,
    );
    const core = isCoreMethod(method) || undefined;
    const versions = core ? undefined : versionsOf(found);
    const origin = params.origin ?? found.origin;
    const operation: Operation = {
      id: method,
      kind: notification ? "notification" : "request",
      method,
      core,
      defined: core && (identifier?.endsWith(`/${familyOf(method)}`) || undefined),
      sender: directed?.direction?.[0],
      receiver: directed?.direction?.[1],
      params: params.schema,
      result: result?.schema,
      capability: undefined,
      versions,
      deprecated:
        sentences.some((sentence) => deprecatedName(sentence, sentence.spans) === method) || undefined,
      section,
      origin,
      origins: differing(origin, {
        direction: directed?.origin,
        result: result?.origin,
        versions: versions && "prose",
      }),
      at: (
        envelope ??
        sentences.find((each) => each.section === section) ??
        shown[0] ??
        rows[0] ??
        found.drawn[0] ??
        outline.placed.find((each) => each.section === section)?.block
      )?.at,
    };
    if (!directed) undirected.add(operation);
    return operation;
  });

  // A vendor's prefix makes no family: its methods may go any way.
  const vendors = new Set(slots.filter(({ key }) => key.includes("/")).map(({ key }) => familyOf(key)));
  const featureOf = (method: string) =>
    withoutMarker(method)
      .split("/", vendors.has(familyOf(method)) ? 2 : 1)
      .join("/");
  const families = groupBy(operations, ({ method }) => featureOf(method));
  const ways = new Map([...families].map(([name, family]) => [name, directionOfFamily(family)]));
  // Requests go to a server that alone has capabilities. So do those of an extension that servers advertise,
  // since extensions came with the protocol version in which only clients send requests.
  const ofServer = capabilities.filter(({ carrier }) => carrier === "server-capabilities");
  const served =
    !hasApps &&
    ofServer.length > 0 &&
    (ofServer.length === capabilities.length ||
      ofServer.some(({ key, path }) => key === identifier && path[0] === "extensions"));
  const borrow = ({ method, kind }: Operation): Direction | undefined => {
    const way = ways.get(featureOf(method)) ?? (served ? toServer : undefined);
    return kind === "request" ? way : String(way) === String(toServer) ? fromServer : undefined;
  };
  return operations.map((operation) => {
    const { method, section, sender, receiver, origin } = operation;
    const borrowed = undirected.has(operation) ? borrow(operation) : undefined;
    const direction: Direction | undefined = sender && receiver ? [sender, receiver] : borrowed;
    const gate = direction && gateFor(direction, gatesOf(method, section));
    return {
      ...operation,
      sender: direction?.[0],
      receiver: direction?.[1],
      capability: gate?.id,
      setting: gate && settingFor(method, gate, evidence),
      origins: differing(origin, {
        ...operation.origins,
        ...(borrowed && { direction: "prose" }),
        capability: gate?.origins?.place ?? gate?.origin,
      }),
    };
  });
}
