import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { phrases } from "../../generator/extract/binding/phrases.js";
import { readSpec } from "../support/spec-text.js";
import { readUpstream, upstreamPath } from "../support/upstream.js";

const corpus = upstreamPath("../corpus");
const read = (name) => readSpec(readFileSync(`${corpus}/${name}.md`, "utf8"));

describe.skipIf(!existsSync(corpus))("other teams' specs, with no supplement", () => {
  test("Tasks is one extension, with gates, errors and a result type", () => {
    const { model, codes } = read("tasks");
    const id = "io.modelcontextprotocol/tasks";
    const [server, client] = ["server", "client"].map((side) => `${side}-capabilities extensions["${id}"]`);
    const request = { sender: "host", capability: server, errors: [-32021, -32602], extension: "tasks" };
    expect(model.operations.filter(({ core }) => !core)).toMatchObject([
      { method: "tasks/get", ...request },
      { method: "tasks/update", ...request },
      { method: "tasks/cancel", ...request },
      { method: "notifications/tasks", sender: "server", capability: client },
    ]);
    expect(model.identifier).toBe(id);
    expect(model.resultTypes).toMatchObject([{ resultType: "task", methods: ["tools/call"] }]);
    expect(codes).toEqual([]);
  });

  test("Skills has a method behind a setting, and no bound on versions", () => {
    const { model, codes } = read("skills");
    expect(model.operations.map(({ method, setting, versions }) => [method, setting, versions])).toEqual([
      ["skills/list", undefined, undefined],
      ["skills/get", undefined, undefined],
      ["resources/directory/read", "directoryRead", undefined],
    ]);
    expect(codes).toEqual([]);
  });

  test("each phrase of English is the wording of some real document", () => {
    const texts = [
      ...readdirSync(corpus).flatMap((name) =>
        /^[a-z].*\.md$/.test(name) ? readFileSync(`${corpus}/${name}`, "utf8") : [],
      ),
      ...["openai/current.md", "mcp-apps/draft.mdx"].map(readUpstream),
    ];
    // Some phrases are anchored to the start of a sentence, a heading or what follows a name.
    const pieces = texts
      .flatMap((text) => text.split(/\n#* ?|\. /))
      .flatMap((piece) => [piece, ...piece.split("`")]);
    const unused = Object.entries(phrases).filter(
      ([, phrase]) => !pieces.some((piece) => piece.search(phrase) >= 0),
    );
    expect(unused.map(([name]) => name)).toEqual([]);
  });
});
