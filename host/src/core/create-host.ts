import { assertChoices } from "@extgen/sdk/internal";
import { chatgptProfiles } from "../chatgpt/index.js";
import { openworkProfiles } from "../openwork/index.js";
import type { Host } from "./host.js";
import { commonOptionNames } from "./options.js";
import type { HostOptions } from "./profile.js";

const table = { ...chatgptProfiles, ...openworkProfiles };

export type ProfileName = keyof typeof table;
export type HostOf<Name extends ProfileName> = ReturnType<(typeof table)[Name]["create"]>;
export type OptionsOf<Name extends ProfileName> = Parameters<(typeof table)[Name]["create"]>[0];

/** Every profile, to run one test over all of them. */
export const profiles = Object.keys(table) as readonly ProfileName[];

export const isProfileName = (name: string): name is ProfileName => Object.hasOwn(table, name);

/** A profile's name for people, such as "OpenWork dashboard". */
export const profileTitle = (name: ProfileName): string => table[name].title;

/** Another profile's option is let through, so that one set of options can serve them all. */
const optionNames = [
  "profile",
  ...commonOptionNames,
  ...new Set(Object.values(table).flatMap(({ ownOptions }) => Object.keys(ownOptions))),
];

/** A simulated host. It connects to its server on first use; `close` it when you are done. */
export function createHost<Name extends ProfileName>(
  options: { profile: Name } & OptionsOf<Name>,
): HostOf<Name> {
  const { profile } = options;
  assertChoices("profile", [profile], profiles);
  assertChoices("option", Object.keys(options), optionNames);
  const entry: { create(options: HostOptions): Host } = table[profile];
  return entry.create(options) as HostOf<Name>;
}
