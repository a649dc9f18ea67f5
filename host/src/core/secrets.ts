import { fromBase64, isBase64 } from "@extgen/sdk/internal";
import type { HttpServer, ServerSource } from "./server-source.js";

/** Anything shorter is also part of ordinary words and numbers, so it is hidden only where it stands alone. */
const shortestDistinct = 6;
/** Some services put a key in the path, where it can be told only by its length. */
const shortestPathKey = 20;
/** The start of a secret is hidden too: this much of it before an ellipsis, or the longer run anywhere. */
const [shortestFragment, shortestRun] = [4, 16];

/** A value such as `1` or `production` is also ordinary text. */
export const looksLikeKey = (part: string): boolean => part.length >= (/\d/.test(part) ? 8 : 20);

/** No shape tells a key from a tenant's id or a version's date, but the name that it is sent under does. */
export const namesCredential = (name: string): boolean =>
  /auth|bearer|cookie|credential|jwt|key|passw|secret|session|signature|token/i.test(name);

/** The login, user and password of a Basic header. Empty for any other. */
export function loginOf(value: string): string[] {
  const [, encoded = ""] = /^basic\s+(\S+)$/i.exec(value) ?? [];
  if (!isBase64(encoded)) return [];
  const login = new TextDecoder().decode(fromBase64(encoded));
  const colon = login.indexOf(":");
  return [login, login.slice(0, colon), login.slice(colon + 1)];
}

/** A header's value, and the parts that a server may quote alone: a token, a cookie, a password. */
function partsOf(header: string): string[] {
  const value = header.trim();
  const pairs = [...value.matchAll(/="?([^\s;,"=][^\s;,"]*)/g)].map(([, part = ""]) => part);
  return [value, value.replace(/^\S+\s+/, ""), ...pairs, ...loginOf(value)];
}

function addressParts(url: HttpServer["url"]): string[] {
  if (!URL.canParse(url)) return [];
  const { search, searchParams, pathname } = new URL(url);
  return [
    ...searchParams.values(),
    ...search
      .slice(1)
      .split("&")
      .map((pair) => pair.slice(pair.indexOf("=") + 1)),
    ...pathname.split("/").filter(({ length }) => length >= shortestPathKey),
  ];
}

/** Most variables are plain settings. A key is told by its name, and a password by its place in a URL. */
function variableParts([name, value]: [string, string]): string[] {
  const password = URL.canParse(value) ? new URL(value).password : "";
  return namesCredential(name) && looksLikeKey(value) ? [value, password] : [password];
}

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);

const spellingsOf = (secret: string): string[] => [
  secret,
  inJson(secret),
  inJson(inJson(secret)),
  encodeURIComponent(secret),
];

const isWordCharacter = (character = ""): boolean => /[\p{L}\p{N}]/u.test(character);

/** Where `secret` stands in `text`: whole, or cut short. */
function* spansOf(secret: string, text: string): Generator<[number, number]> {
  const opening = secret.slice(0, shortestFragment);
  for (let start = text.indexOf(opening); start >= 0; start = text.indexOf(opening, start + 1)) {
    let end = start;
    while (end < text.length && text[end] === secret[end - start]) end++;
    const isWhole = end - start === secret.length;
    const isInWord = isWordCharacter(text[start - 1]) || isWordCharacter(text[end]);
    const isCutShort = text[end] === "…" || end - start >= shortestRun;
    if (isWhole ? secret.length >= shortestDistinct || !isInWord : isCutShort) yield [start, end];
  }
}

/** What hides the credentials of one server in any text, even where the server has echoed them. */
export class Secrets {
  readonly #marks = new Map<string, string>();

  constructor(source: ServerSource, counts = (_part: string) => true) {
    if ("command" in source)
      this.#add(
        Object.entries(source.env ?? {})
          .flatMap(variableParts)
          .filter(counts),
        "[env]",
      );
    if (!("url" in source)) return;
    const headerParts = Object.values(source.headers ?? {}).flatMap(partsOf);
    this.#add(addressParts(source.url).filter(counts), "[url]");
    this.#add(headerParts.filter(counts), "[header]");
  }

  get isEmpty(): boolean {
    return this.#marks.size === 0;
  }

  hideIn(text: string): string {
    const spans = [...this.#marks]
      .flatMap(([secret, mark]) => [...spansOf(secret, text)].map(([start, end]) => ({ start, end, mark })))
      .sort((a, b) => a.start - b.start);
    let hidden = "";
    let done = 0;
    for (const { start, end, mark } of spans) {
      if (start >= done) hidden += text.slice(done, start) + mark;
      done = Math.max(done, end);
    }
    return hidden + text.slice(done);
  }

  #add(secrets: readonly string[], mark: string): void {
    for (const spelling of secrets.filter(Boolean).flatMap(spellingsOf)) this.#marks.set(spelling, mark);
  }
}
