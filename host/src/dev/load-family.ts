import { familyOf } from "../core/registry.js";
import { preview as standardPreview } from "../standard/preview/index.js";
import type { FamilyPreview } from "./family.js";

export const loadFamilyPreview = async (profile: string): Promise<FamilyPreview> =>
  (await familyOf(profile).preview?.()) ?? standardPreview;
