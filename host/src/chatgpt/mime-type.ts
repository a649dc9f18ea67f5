import type { Finding } from "@extgen/sdk/internal";
import { lintMimeType } from "../core/mime-type.js";

/** ChatGPT's spec doesn't say what happens to another MIME type, so it is a warning. */
export const mimeTypeFindings = (uri: string, item: unknown): Finding[] => lintMimeType(uri, item, "warning");
