import { type Platform, platforms } from "@extgen/sdk/openai";
import type { ProfileName } from "../core/create-host.js";
import { type Surface, surfaceNames, surfaces } from "../openwork/surfaces.js";

export const platformOf = (host: ProfileName): Platform | undefined =>
  platforms.find((platform) => host === `chatgpt-${platform}`);

export function surfaceOf(host: ProfileName): Surface | undefined {
  const name = surfaceNames.find((surface) => host === `openwork-${surface}`);
  return name && surfaces[name];
}
