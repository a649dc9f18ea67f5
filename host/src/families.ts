import { chatgpt } from "./chatgpt/family.js";
import { openwork } from "./openwork/family.js";
import { standard } from "./standard/family.js";

export const builtInFamilies = [standard, chatgpt, openwork] as const;

/** The host that the preview starts in, unless another is chosen. */
export const previewProfile = "chatgpt-desktop";

type ProfilesOf<Families> = Families extends readonly [{ profiles: infer First }, ...infer Rest]
  ? First & ProfilesOf<Rest>
  : unknown;

/** The profiles by name. Whoever registers a family adds its profiles here, by declaration merging. */
export interface Profiles extends ProfilesOf<typeof builtInFamilies> {}
