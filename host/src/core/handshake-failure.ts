import { type Finding, isRecord, valueAt } from "@extgen/sdk/internal";
import { INITIALIZE_METHOD, type McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import { styleVariables } from "./styles.js";

/** The known cause, if there is one, for which an App that got this context would not finish its handshake. */
export function rejectedContext(context: McpUiHostContext): Finding | undefined {
  const variables = valueAt(context, ["styles", "variables"]);
  const all = Object.keys(styleVariables);
  const sent = isRecord(variables) ? all.filter((name) => name in variables).length : all.length;
  if (sent === all.length) return undefined;
  return {
    rule: "partial-style-variables",
    severity: "error",
    subject: INITIALIZE_METHOD,
    message:
      `The App got the host's answer and did not finish its handshake. This host sends ${sent} of the ${all.length} ` +
      "style variables, as MCP Apps allows, and under zod 4.7 the official App rejects that.",
    fix: "Connect with connectApp, or call extendApp(app) before app.connect(); both are in @extgen/sdk/app. Or build the App with zod 4.6.",
  };
}

export const lateHandshake = (limitMs: number): Finding => ({
  rule: "initialize-in-time",
  severity: "error",
  subject: INITIALIZE_METHOD,
  message: `The App did not initialize within ${limitMs / 1000} s, so the host gave up on it.`,
  fix: "Connect first, and load what is slow afterwards.",
});
