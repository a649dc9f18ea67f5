import { createHash } from "node:crypto";
import {
  OAuthError,
  OAuthErrorCode,
  type OAuthTokenVerifier,
  type ServerContext,
} from "@modelcontextprotocol/server";

// Tokens are looked up by their hash, so that the time which that takes says nothing about them.
const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

/** Reads "ada:TOKEN,grace:TOKEN". To use an OAuth provider, put its verifier in the place of this one. */
export function listedTokens(list: string): OAuthTokenVerifier {
  const users = new Map<string, string>();
  for (const entry of list.split(",")) {
    const [, user, token] = /^([a-z0-9@._-]+):(\S{16,})$/.exec(entry.trim()) ?? [];
    if (!user || !token || users.has(hashOf(token)))
      throw new Error(
        "USER_TOKENS must be like ada:TOKEN,grace:TOKEN, with lower-case names and distinct tokens of 16 characters or more.",
      );
    users.set(hashOf(token), user);
  }
  return {
    async verifyAccessToken(token) {
      const user = users.get(hashOf(token));
      if (!user) throw new OAuthError(OAuthErrorCode.InvalidToken, "Unknown token");
      return { token, clientId: "notes", scopes: [], expiresAt: Date.now() / 1000 + 60, extra: { user } };
    },
  };
}

/** The person behind a request, as the verifier named them. */
export function userOf(ctx: ServerContext): string {
  const user = ctx.http?.authInfo?.extra?.user;
  if (typeof user !== "string") throw new Error("Nobody is signed in.");
  return user;
}
