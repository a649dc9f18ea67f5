import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

/** A scenario names the statements that it shows in a comment: `Covers SECTION: NAME NAME`. */
const covered = readdirSync(new URL(".", import.meta.url)).flatMap((file) =>
  [...read(file).matchAll(/\/\/ Covers (\S+): (.+)/g)].flatMap(([, section, names]) =>
    names.split(" ").map((name) => `${section}/${name}`),
  ),
);

/** These give a motive or a pointer, or say how something looks. No message or state shows them. */
const unobservable = [
  "mcp-app-entrypoints/convenient-allow",
  "entrypoint-icons/icon-helps",
  "resource-writes/protocol-only",
  "structured-settings/render-settings",
  "read-settings-tool/outputschema-response",
  "display-modes/specification-defines",
  "background-context/sometimes-useful",
  "uimessage-extensions/titles/not-display",
];

test("each statement in a section that the host implements has a scenario", () => {
  const { statements } = JSON.parse(read("../../../generated/sdk/models/openai.json"));
  const sectionOf = (id) => id.slice(0, id.lastIndexOf("/"));
  const sections = new Set(covered.map(sectionOf));
  const ids = statements.map(({ id }) => id).filter((id) => sections.has(sectionOf(id)));
  expect(new Set([...covered, ...unobservable])).toEqual(new Set(ids));
});
