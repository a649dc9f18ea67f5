import { unknownChoice } from "@extgen/sdk/internal";
import { type ExtensionName, extensions } from "@extgen/sdk/openai";
import { entrypointsOf, mentionToolOf } from "@extgen/sdk/openai-internal";
import type { FamilyCheck, Visits } from "../../check/family.js";
import { calls, judge } from "./apps.js";
import { judgeAppsSdk, usesGlobal } from "./apps-sdk.js";
import { type Feature, judgeFeatures, platformOf } from "./feature-rows.js";
import { manifestFeatures } from "./manifest.js";
import { featuresOf, sawExtendedForm } from "./used-features.js";

const isExtension = (name: string): name is ExtensionName => Object.hasOwn(extensions, name);

function declaredFeature(extension: string): Feature {
  if (!isExtension(extension)) throw unknownChoice("extension", extension, Object.keys(extensions));
  return { extension, findings: [] };
}

/** What ChatGPT's own connections saw. Without any, the first still shows which features the hosts lack. */
function seenFeatures({ visits, eras }: Visits): Feature[] {
  const own = visits.filter(({ hosts }) => hosts.some(platformOf));
  return (own.length > 0 ? own : visits.slice(0, 1)).flatMap(({ hosts, survey }, index) =>
    featuresOf(survey, eras).map((feature) =>
      // A tool that runs only once shows its form only to the first profile.
      index === 0 && feature.extension === "forms" ? feature : { ...feature, hosts },
    ),
  );
}

export const check: FamilyCheck = {
  calls,
  judge,
  hostTools({ info, tools }) {
    const searchTool = mentionToolOf(info.capabilities, tools);
    return tools.filter((tool) => tool === searchTool || entrypointsOf(tool).length > 0);
  },
  // Forms depend on the platform.
  differs: (survey) =>
    sawExtendedForm(survey) || survey.violations.some(({ rule }) => rule !== "valid-payload"),
  notSimulated: (scan) =>
    usesGlobal(scan) ? "It uses window.openai, which the simulated ChatGPT lacks." : undefined,
  async prepare({ uses = [], manifest, pluginRoot }) {
    const declared = uses.map(declaredFeature);
    const ofManifest = manifest === undefined ? [] : await manifestFeatures(manifest, pluginRoot);
    return (verdicts, seen) => {
      for (const visit of seen.visits) judgeAppsSdk(verdicts, visit);
      judgeFeatures(verdicts, seen.hosts, [...seenFeatures(seen), ...ofManifest, ...declared]);
    };
  },
};
