import type { FamilyCheck } from "../check/family.js";
import type { FamilyPreview } from "../dev/family.js";
import type { Host } from "./host.js";
import type { HostOptions, Profile } from "./profile.js";

/** A profile, with the way to make its host. */
export interface ProfileEntry<Options extends HostOptions = HostOptions, Created = Host> extends Profile {
  /** The options that it takes beside those of every host. */
  readonly ownOptions?: Record<Exclude<keyof Options, keyof HostOptions>, true>;
  create(options: Options): Created;
}

/** All that is particular to one vendor. */
export interface Family<Profiles extends Record<string, ProfileEntry> = Record<string, ProfileEntry>> {
  /** Each profile is called this, or this with a hyphen and more. */
  readonly name: string;
  /** Its name for people. */
  readonly title: string;
  /** By name. */
  readonly profiles: Profiles;
  /** Loads its rules for `check`. Without them, it is judged as the standard host is. */
  readonly check?: () => Promise<FamilyCheck>;
  /** Loads its panels for the preview. Without them, it has those of the standard host. */
  readonly preview?: () => Promise<FamilyPreview>;
}
