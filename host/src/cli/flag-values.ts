import type { Params } from "@extgen/sdk/internal";
import { type Command, InvalidArgumentError } from "commander";
import type { ProfileName } from "../core/registry.js";

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const refuse = (command: Command, message: string): never => command.error(`error: ${message}`);

/** What stands before and after the first `separator`. */
export function splitAt(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + 1)];
}

/** The profiles that `--host` values name. A family's name stands for all of its profiles. */
export async function profilesOf(command: Command, names: readonly string[]): Promise<ProfileName[]> {
  const { profiles } = await import("../core/registry.js");
  return names.flatMap((name) => {
    const named = profiles.filter((profile) => profile === name || profile.startsWith(`${name}-`));
    if (named.length > 0) return named;
    return refuse(command, `Unknown host ${JSON.stringify(name)}. Choose from: ${profiles.join(", ")}.`);
  });
}

const longestWait = 3600;

export function milliseconds(seconds: string): number {
  if (Number(seconds) > 0 && Number(seconds) <= longestWait) return Math.ceil(Number(seconds) * 1000);
  throw new InvalidArgumentError(`Give a number of seconds above 0, up to ${longestWait}.`);
}

/** Reads the `TOOL[=JSON]` values of `flag`. */
export function callsOf(command: Command, flag: string, entries: readonly string[]): Record<string, Params> {
  const calls = entries.map((entry) => {
    const [tool, json = "{}"] = splitAt(entry, "=");
    try {
      return [tool, JSON.parse(json)];
    } catch {
      return refuse(command, `The arguments in ${flag} ${JSON.stringify(tool)} are not JSON.`);
    }
  });
  return Object.fromEntries(calls);
}
