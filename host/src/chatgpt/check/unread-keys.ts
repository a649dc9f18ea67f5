import { type Finding, isRecord, type TypeSchema } from "@extgen/sdk/internal";
import { DisplayModesSchema, OnboardingManifestSchema, slots, ToolUiSchema } from "@extgen/sdk/openai";
import type { Tool } from "@modelcontextprotocol/client";
import { toolSubject } from "../../check/findings.js";
import { appOf, type Survey } from "../../check/survey.js";
import { misplaced, misspelt, pathsIn, places } from "../../check/unread-keys.js";

function fieldsOf(schema: TypeSchema<unknown>): string[] {
  const { properties } = schema["~standard"].jsonSchema.input({ target: "draft-2020-12" });
  return isRecord(properties) ? Object.keys(properties) : [];
}

const read = {
  tool: pathsIn(slots.toolUi.path, fieldsOf(ToolUiSchema)),
  item: pathsIn(slots.displayModes.path, fieldsOf(DisplayModesSchema)),
};

export const unreadManifestKeys = (manifest: unknown): Finding[] =>
  misspelt("plugin manifest", manifest, pathsIn(slots.onboarding.path, fieldsOf(OnboardingManifestSchema)));

/** ChatGPT's keys on a tool and its App that are misspelt, or stand on the wrong object. */
export function unreadToolKeys(tool: Tool, survey: Survey): Finding[] {
  const { subject, item, entry } = appOf(tool, survey);
  return [
    ...misspelt(toolSubject(tool.name), tool, read.tool),
    ...misspelt(subject, item, read.item),
    ...misplaced(toolSubject(tool.name), tool, item, read.item, { from: places.tool, to: places.item }),
    ...misplaced(subject, entry, item, read.item, { from: places.entry, to: places.item }),
    ...misplaced(subject, item, tool, read.tool, { from: places.item, to: places.tool }),
  ];
}
