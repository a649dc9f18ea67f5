import { loginOf, Secrets } from "../../core/secrets.js";
import type { ServerSource } from "../../core/server-source.js";

/** A value such as `1` or `production` is also ordinary text. */
const looksLikeKey = (part: string): boolean => part.length >= (/\d/.test(part) ? 8 : 20);

/** No shape tells a key from a tenant's id or a version's date, but the name that it is sent under does. */
const namesCredential = (name: string): boolean =>
  /auth|bearer|cookie|credential|jwt|key|passw|secret|session|signature|token/i.test(name);

/** The name in a Basic login, unless it is itself the key, as for services that take any password. */
function userOf(header: string): string | undefined {
  const [, user = "", password] = loginOf(header);
  return password && (user.length < 20 || user.includes("@")) ? user : undefined;
}

/** Every value of a header or the address that could be a key. */
export const possibleKeysOf = (server: ServerSource): Secrets => new Secrets(server, looksLikeKey);

/** Only those that are sent as credentials. */
export function credentialsOf(server: ServerSource): Secrets {
  if (!("url" in server)) return new Secrets(server);
  const headers = Object.entries(server.headers ?? {}).filter(([name]) => namesCredential(name));
  const query = URL.canParse(server.url) ? new URL(server.url).search.slice(1).split("&") : [];
  const named = query.filter((pair) => namesCredential(pair.split("=", 1)[0] ?? ""));
  const users = headers.map(([, value]) => userOf(value));
  return new Secrets(
    { url: `http://server.invalid/?${named.join("&")}`, headers: Object.fromEntries(headers) },
    (part) => looksLikeKey(part) && !users.includes(part),
  );
}
