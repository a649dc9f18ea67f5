import { createHash } from "node:crypto";
import type { TypeName } from "./types.js";

export interface Workload {
  title: string;
  type: TypeName;
  /** How many distinct values one round checks. */
  count: number;
  /** `bad` puts one fault in the value, in its last item if it has a list. */
  make: (seed: number, bad: boolean) => unknown;
}

export const noise = (seed: number, bytes: number): string =>
  createHash("shake256", { outputLength: bytes }).update(`${seed}`).digest("base64");

export const list = <T>(length: number, bad: boolean, make: (at: number, bad: boolean) => T): T[] =>
  Array.from({ length }, (_, at) => make(at, bad && at === length - 1));

function settings(size: number): Workload["make"] {
  const kinds = [
    { type: "boolean" },
    { type: "string", enum: ["low", "high"] },
    { type: "integer", minimum: 0, maximum: 9 },
  ];
  return (seed, bad) => {
    const names = list(size, false, (at) => `setting${at}`);
    const fields = list(size, bad, (at, wrong) => [
      names[at],
      { title: wrong ? 1 : `Setting ${seed}`, ...kinds[at % 3] },
    ]);
    return {
      schema: { type: "object", properties: Object.fromEntries(fields) },
      values: Object.fromEntries(names.map((name, at) => [name, [true, "low", seed % 9][at % 3]])),
      layout: [
        { kind: "group", title: "General", items: names.map((property) => ({ kind: "property", property })) },
      ],
    };
  };
}

function message(size: number): Workload["make"] {
  return (seed, bad) => ({
    role: "user",
    content: list(size, bad, (at, wrong) => {
      if (wrong || at % 3 === 0) return { type: "text", text: wrong ? 1 : `Line ${at} of message ${seed}` };
      if (at % 3 === 1)
        return { type: "resource_link", uri: `file:///notes/${seed}/${at}.md`, name: `${at}.md` };
      return { type: "image", mimeType: "image/png", data: noise(seed + at, 96) };
    }),
    _meta: { "openai/message": { target: seed % 2 ? "new" : "active", send: true } },
  });
}

function picker(size: number): Workload["make"] {
  return (seed, bad) => ({
    type: "resource",
    options: list(size, bad, (at, wrong) => ({
      uri: `file:///projects/${seed}/report-${at}.pdf`,
      name: wrong ? 1 : `report-${at}.pdf`,
      ...(at % 2 === 1 && { title: `Report ${at}`, mimeType: "application/pdf" }),
    })),
    userOptions: { kind: "file", accept: [".pdf"] },
  });
}

/** Few shapes of object, as when one program writes every value. */
export const uniformWorkloads: Workload[] = [
  {
    title: "Write params",
    type: "ResourceWriteParams",
    count: 2000,
    make: (seed, bad) => ({
      uri: bad ? " " : `host://files/${seed}`,
      ifMatch: `v${seed}`,
      ...(seed % 2 ? { text: `Draft ${seed}` } : { blob: noise(seed, 96) }),
    }),
  },
  {
    title: "Write result",
    type: "ResourceWriteResult",
    count: 2000,
    make: (seed, bad) =>
      seed % 3 === 2
        ? { outcome: "too-large", maxBytes: bad ? "many" : seed }
        : { outcome: seed % 3 ? "saved" : "conflict", etag: bad ? seed : `v${seed}` },
  },
  { title: "5 settings", type: "SettingsReadResult", count: 500, make: settings(5) },
  { title: "200 settings", type: "SettingsReadResult", count: 20, make: settings(200) },
  { title: "Message of 2 blocks", type: "MessageParams", count: 1000, make: message(2) },
  { title: "Message of 100 blocks", type: "MessageParams", count: 40, make: message(100) },
  { title: "Picker of 3 options", type: "ResourceInput", count: 1000, make: picker(3) },
  { title: "Picker of 2,000 options", type: "ResourceInput", count: 4, make: picker(2000) },
];

/** Parsed from text, as values off the wire are. */
export const valuesOf = ({ count, make }: Workload, bad: boolean): unknown[] =>
  Array.from({ length: count }, (_, seed) => JSON.parse(JSON.stringify(make(seed, bad))));
