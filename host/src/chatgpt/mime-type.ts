import { checkResource } from "@extgen/sdk/openwork-rules";
import type { Finding } from "../core/recorder.js";

/** MCP Apps demands its MIME type, but ChatGPT's spec doesn't say what happens to another. So it is a warning. */
export const mimeTypeFindings = (uri: string, item: unknown): Finding[] =>
  checkResource(uri, [item])
    .filter(({ rule, severity }) => rule === "resource-mime-type" && severity === "error")
    .map((finding) => ({ ...finding, severity: "warning" }));
