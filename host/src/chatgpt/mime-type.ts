import type { Finding } from "@extgen/sdk/internal";
import { lintResource } from "@extgen/sdk/openwork-rules";

/** MCP Apps demands its MIME type, but ChatGPT's spec doesn't say what happens to another. So it is a warning. */
export const mimeTypeFindings = (uri: string, item: unknown): Finding[] =>
  lintResource(uri, [item])
    .filter(({ rule, severity }) => rule === "resource-mime-type" && severity === "error")
    .map((finding) => ({ ...finding, severity: "warning" }));
