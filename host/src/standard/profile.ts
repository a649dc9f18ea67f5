import { standardFrame } from "../core/frame-policy.js";
import type { Profile } from "../core/profile.js";

/** A host that follows MCP Apps and nothing else. A family of your own can start from it. */
export const standardProfile: Profile = {
  name: "standard",
  title: "Standard host",
  hostInfo: { name: "MCP Apps host (simulated)", version: "1.0.0" },
  specs: [],
  frame: standardFrame,
  eras: ["modern", "legacy"],
  clientCapabilities: { elicitation: { form: {} } },
};
