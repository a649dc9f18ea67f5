import type { Family, ProfileEntry } from "../core/family.js";
import { standardProfile } from "./profile.js";
import { StandardHost, type StandardOptions } from "./standard-host.js";

export const standard: Family<{ standard: ProfileEntry<StandardOptions, StandardHost> }> = {
  name: "standard",
  title: "MCP Apps",
  profiles: {
    standard: {
      ...standardProfile,
      ownOptions: { onForm: true, onSampling: true, specs: true },
      create: (options) => new StandardHost(options),
    },
  },
};
