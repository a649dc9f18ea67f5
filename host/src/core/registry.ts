import { HostError, unknownChoice } from "@extgen/sdk/internal";
import { builtInFamilies, type Profiles } from "../families.js";
import type { Family, ProfileEntry } from "./family.js";

export type ProfileName = keyof Profiles;

const registered: Family[] = [];
const names: ProfileName[] = [];

/** Every family, in the order of registration. */
export const families: readonly Family[] = registered;

/** Every profile, to run one test over all of them. */
export const profiles: readonly ProfileName[] = names;

export const isProfileName = (name: string): name is ProfileName => names.some((known) => known === name);

function assertNames({ name: familyName, profiles }: Family): void {
  const refusal = (why: string) =>
    new HostError("invalid-options", `The family ${JSON.stringify(familyName)} ${why}.`);
  if (registered.some(({ name }) => name === familyName)) throw refusal("is registered already");
  if (Object.keys(profiles).length === 0) throw refusal("has no profiles");
  for (const [key, { name }] of Object.entries(profiles)) {
    const quoted = JSON.stringify(name);
    if (key !== name) throw refusal(`lists the profile ${quoted} under ${JSON.stringify(key)}`);
    if (isProfileName(name)) throw refusal(`has the profile ${quoted}, whose name is taken`);
    if (!`${name}-`.startsWith(`${familyName}-`))
      throw refusal(`must start the name of ${quoted} with its own`);
  }
}

/** Adds a family to `createHost`, `checkServer` and `startPreview`. Returns the function that removes it. */
export function registerFamily(family: Family): () => void {
  assertNames(family);
  registered.push(family);
  listNames();
  return () => {
    if (registered.includes(family)) registered.splice(registered.indexOf(family), 1);
    listNames();
  };
}

function listNames(): void {
  const all = registered.flatMap((family) => Object.keys(family.profiles)) as ProfileName[];
  names.splice(0, names.length, ...all);
}

export function familyOf(name: string): Family {
  const family = registered.find((candidate) => Object.hasOwn(candidate.profiles, name));
  if (!family) throw unknownChoice("profile", name, names);
  return family;
}

/** What a profile says about itself, such as its frame and its protocol eras. */
export const profileOf = (name: string): ProfileEntry => familyOf(name).profiles[name] as ProfileEntry;

/** A profile's name for people. */
export const profileTitle = (name: ProfileName): string => profileOf(name).title;

for (const family of builtInFamilies) registerFamily(family);
