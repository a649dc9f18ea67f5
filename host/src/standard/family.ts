import type { FamilyCheck } from "../check/family.js";
import type { Family, ProfileEntry } from "../core/family.js";
import { importInNode } from "../core/import-in-node.js";
import { standardProfile } from "./profile.js";
import { StandardHost, type StandardOptions } from "./standard-host.js";

export const standard: Family<{ standard: ProfileEntry<StandardOptions, StandardHost> }> = {
  name: "standard",
  title: "MCP Apps",
  check: () => importInNode<{ check: FamilyCheck }>("../standard/check/index.js").then(({ check }) => check),
  profiles: {
    standard: {
      ...standardProfile,
      ownOptions: { onForm: true, onSampling: true, specs: true },
      create: (options) => new StandardHost(options),
    },
  },
};
