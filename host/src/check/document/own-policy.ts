import { type Directives, policyAllows } from "../../core/csp.js";

// A policy in a document's own <meta> holds beside the host's, for all that follows it.

export function parsePolicy(text: string): Directives {
  const entries = text.split(";").map((directive) => {
    const [name = "", ...sources] = directive.trim().split(/\s+/);
    return [name.toLowerCase(), sources] as const;
  });
  // The first of two directives with one name holds.
  return Object.fromEntries(entries.toReversed());
}

/** Whether the policy surely blocks a script at this address, or with none, an inline one. */
export function blocksScript(policy: Directives, address: string | undefined): boolean {
  const sources = policy["script-src-elem"] ?? policy["script-src"] ?? policy["default-src"];
  // Whether a nonce or a hash fits is for the browser to say.
  if (!sources || sources.some((source) => /^'(?:nonce|sha\d+)-/i.test(source))) return false;
  if (address === undefined) return !sources.some((source) => source.toLowerCase() === "'unsafe-inline'");
  return URL.canParse(address) && !policyAllows({ "script-src": sources }, "script-src", new URL(address));
}
