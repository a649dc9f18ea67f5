import { describe, expect, test } from "vitest";
import { fenced, readSpec } from "../support/spec-text.js";

const spec = (...parts) => readSpec(`# Jobs\n\n## Specification\n\n${parts.join("\n\n")}`);
const senders = (...parts) => spec(...parts).model.operations.map(({ method, sender }) => [method, sender]);
const places = (...parts) =>
  spec(...parts).model.slots.map(({ carrier, path }) => `${carrier} ${path.join(".")}`);
const leftOut = (...parts) => spec(...parts).extract.doubts?.map(({ name }) => name) ?? [];

describe("a key is placed", () => {
  test.each([
    ['Client Capability: `{ "queue": boolean }`', "client-capabilities queue"],
    ['Server capability: `{ "tools": { "queue": true } }`', "server-capabilities tools.queue"],
    ["A new client capability, `queue`, tells of a queue.", "client-capabilities queue"],
    ["This adds the `queue` server capability.", "server-capabilities queue"],
    ["Servers with a queue set `capabilities.queue` to `true`.", "server-capabilities queue"],
    ["### Reserved `_meta` keys\n\n- `dev.acme/queue`: on a tool, its queue", "tool _meta.dev.acme/queue"],
  ])("by %s", (text, place) => {
    expect(places(text)).toEqual([place]);
  });

  test("on the side that declares the same identifier", () => {
    expect(
      places(
        "Extension identifier: `com.acme/jobs`",
        "Servers declare this extension. Clients declare the same identifier.",
      ),
    ).toContain("client-capabilities extensions.com.acme/jobs");
  });
});

describe("a method has its sender", () => {
  test("when a sentence names only who is told", () => {
    expect(senders("Acme notifies your server with `notifications/jobs/done`.")).toEqual([
      ["notifications/jobs/done", "host"],
    ]);
  });

  test("when a sentence says whom it lets act", () => {
    expect(senders("The `jobs/run` method lets a client start a job.")).toEqual([["jobs/run", "host"]]);
  });

  test("when only a diagram has a notification", () => {
    const diagram = fenced("mermaid", "sequenceDiagram\nServer--)Client: notifications/jobs/done");
    expect(senders(diagram)).toEqual([["notifications/jobs/done", "server"]]);
  });

  test("from the object that a program calls", () => {
    const program =
      'const mcp = new Server(info);\nmcp.notification({ method: "jobs/done" });\nmcp.setRequestHandler("jobs/run", run);';
    expect(senders(fenced("js", program))).toEqual([
      ["jobs/done", "server"],
      ["jobs/run", "host"],
    ]);
  });
});

describe("a name that nothing places", () => {
  test.each([
    ["This needs the `queue` capability.", "queue"],
    ["There is also `com.acme/queue`.", "com.acme/queue"],
    [fenced("go", 'const Queue = "com.acme/queue"'), "com.acme/queue"],
  ])("gets a warning in %s", (text, name) => {
    expect(leftOut(text)).toEqual([name]);
  });

  test("is offered its own path, if it is a capability", () => {
    const { diagnostics } = spec("This needs the `queue` capability.");
    expect(diagnostics.find(({ code }) => code === "left-out").fix).toContain('"path": ["queue"]');
  });

  test("gets none if it is a path, a repository or MCP's own", () => {
    expect(leftOut("See `src/jobs` in `github.com/acme/jobs`. It needs the `sampling` capability.")).toEqual(
      [],
    );
  });
});
