import { assertChoices, type HostSpec } from "@extgen/sdk/internal";
import type { Profiles } from "../families.js";
import type { HostWithSpecs, WithHandlers } from "../standard/with-specs.js";
import { commonOptionNames } from "./options.js";
import type { HostOptions } from "./profile.js";
import { type ProfileName, profileOf, profiles } from "./registry.js";

export type HostOf<Name extends ProfileName> = ReturnType<Profiles[Name]["create"]>;
export type OptionsOf<Name extends ProfileName> = Parameters<Profiles[Name]["create"]>[0];

/** Another profile's option is let through, so that one set of options can serve them all. */
const optionNames = (): string[] => [
  "profile",
  ...commonOptionNames,
  ...new Set(profiles.flatMap((name) => Object.keys(profileOf(name).ownOptions ?? {}))),
];

/** A simulated host. It connects to its server on first use; `close` it when you are done. */
export function createHost<Name extends ProfileName, Spec extends HostSpec = never>(
  options: { profile: Name; specs?: readonly Spec[] } & NoInfer<WithHandlers<OptionsOf<Name>, Spec>>,
): [Spec] extends [never] ? HostOf<Name> : Name extends "standard" ? HostWithSpecs<Spec> : HostOf<Name>;
export function createHost(options: { profile: string }): unknown {
  const entry = profileOf(options.profile);
  assertChoices("option", Object.keys(options), optionNames());
  return entry.create(options as HostOptions & typeof options);
}
