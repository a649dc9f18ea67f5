import { loginOf, looksLikeKey, namesCredential, Secrets } from "../../core/secrets.js";
import type { ServerSource } from "../../core/server-source.js";

/** The name in a Basic login, unless it is itself the key, as for services that take any password. */
function userOf(header: string): string | undefined {
  const [, user = "", password] = loginOf(header);
  return password && (user.length < 20 || user.includes("@")) ? user : undefined;
}

/** Every value of a header, the address or a credential's variable that could be a key. */
export const possibleKeysOf = (server: ServerSource): Secrets => new Secrets(server, looksLikeKey);

/** Only those that are sent as credentials. */
export function credentialsOf(server: ServerSource): Secrets {
  // A command may hand its App a key on purpose, such as a map's, so its variables are masked only in logs.
  if (!("url" in server)) return new Secrets(server, () => false);
  const headers = Object.entries(server.headers ?? {}).filter(([name]) => namesCredential(name));
  const query = URL.canParse(server.url) ? new URL(server.url).search.slice(1).split("&") : [];
  const named = query.filter((pair) => namesCredential(pair.split("=", 1)[0] ?? ""));
  const users = headers.map(([, value]) => userOf(value));
  return new Secrets(
    { url: `http://server.invalid/?${named.join("&")}`, headers: Object.fromEntries(headers) },
    (part) => looksLikeKey(part) && !users.includes(part),
  );
}
