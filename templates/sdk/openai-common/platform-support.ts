import { type ExtensionName, type Platform, support } from "../openai/support.js";

/** Whether the platform has the extension, in full or in part. One with no row in the table is everywhere. */
export function hasExtension(platform: Platform, extension: ExtensionName): boolean {
  const cell = support[extension][platform] ?? "supported";
  return cell === "supported" || cell === "partial";
}
