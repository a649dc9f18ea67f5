import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** A scenario names the statements that it shows in a comment: `Covers SECTION: NAME NAME`. */
const coveredIn = (folder) =>
  readdirSync(new URL(folder, import.meta.url)).flatMap((file) =>
    [...read(folder + file).matchAll(/\/\/ Covers (\S+): (.+)/g)].flatMap(([, section, names]) =>
      names.split(" ").map((name) => `${section}/${name}`),
    ),
  );

/** These give a motive, a pointer or a step of setup, or say how something looks. No message or state shows them. */
const unobservable = {
  openai: [
    "preamble/spec-outlines",
    "preamble/most-cases",
    "preamble/typescript-sdk",
    "preamble/python-sdk",
    "preamble/type",
    "platform-support/web-refers",
    "platform-support/asterisks-link",
    "mcp-app-entrypoints/convenient-allow",
    "entrypoint-icons/icon-helps",
    "resource-writes/protocol-only",
    "structured-settings/render-settings",
    "read-settings-tool/outputschema-response",
    "display-modes/specification-defines",
    "background-context/sometimes-useful",
    "uimessage-extensions/titles/not-display",
  ],
  openwork: [
    "preamble/build-widget",
    "preamble/ext",
    "preamble/build-without",
    "example-a-team-budget-widget/sdk",
    "example-a-team-budget-widget/bundle-file",
    "example-a-team-budget-widget/run-public",
    "example-a-team-budget-widget/try-yourself",
    "example-a-team-budget-widget/share-organization",
  ],
};

test.each([
  ["openai", "chatgpt/"],
  ["openwork", "openwork/"],
])("each statement of %s has a scenario in %s", (spec, folder) => {
  const { statements } = JSON.parse(read(`../../generated/sdk/models/${spec}.json`));
  const named = new Set([...coveredIn(folder), ...unobservable[spec]]);
  expect(named).toEqual(new Set(statements.map(({ id }) => id)));
});
