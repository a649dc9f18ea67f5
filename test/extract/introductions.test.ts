import { describe, expect, test } from "vitest";
import { fenced, readSpec } from "../support/spec-text.js";

const spec = (...parts) => readSpec(`# Jobs\n\n## Specification\n\n${parts.join("\n\n")}`);
const methods = (...parts) =>
  spec(...parts).model.operations.map(({ method, kind, sender }) => [method, kind, sender]);
const slots = (...parts) => spec(...parts).model.slots.map(({ id }) => id);

describe("a name is a method", () => {
  test("by the noun after it", () => {
    expect(methods("The `jobs/run` method starts a job. It is initiated by the client.")).toEqual([
      ["jobs/run", "request", "host"],
    ]);
  });

  test("with an underscore before its vendor's domain", () => {
    expect(methods("Clients call `_acme.dev/run`. Clients use `_meta/run`.")).toEqual([
      ["_acme.dev/run", "request", "host"],
    ]);
  });

  test("by less, when it starts as another method does", () => {
    const found = methods(
      "Clients call `jobs/run`. Clients stop it with `jobs/stop`. Clients ship with `acme/sdk`.",
      fenced("mermaid", "sequenceDiagram\nServer->>Client: jobs/ask\nServer->>Client: other/ask"),
    );
    expect(found.toSorted(([a], [b]) => a.localeCompare(b))).toEqual([
      ["jobs/ask", "request", "server"],
      ["jobs/run", "request", "host"],
      ["jobs/stop", "request", "host"],
    ]);
  });
});

describe("a direction comes from", () => {
  test.each([
    ["Requests (client → server):", "request", "host"],
    ["Notifications (server → client):", "notification", "server"],
    ["The following requests are added to `ServerRequest`:", "request", "server"],
    ["Clients handle these methods:", "request", "server"],
  ])("the lead-in %j", (lead, kind, sender) => {
    expect(methods(lead, "- `jobs/one`: the first.\n- `jobs/two`: the second.")).toEqual([
      ["jobs/one", kind, sender],
      ["jobs/two", kind, sender],
    ]);
  });

  test("the section above, unless the method has a sentence of its own", () => {
    expect(
      methods(
        "The server sends these and waits.",
        "### `jobs/ask`",
        "### `jobs/run`",
        "Clients call `jobs/run`.",
      ),
    ).toEqual([
      ["jobs/ask", "request", "server"],
      ["jobs/run", "request", "host"],
    ]);
  });

  test("the arrows of a transcript", () => {
    const line = (arrow, method) => `${arrow} ${JSON.stringify({ jsonrpc: "2.0", id: 1, method })}`;
    expect(methods(fenced("", `${line("-->", "jobs/run")}\n${line("<--", "jobs/ask")}`))).toEqual([
      ["jobs/run", "request", "host"],
      ["jobs/ask", "request", "server"],
    ]);
  });
});

test("a method that only a label names is a notification if its section says so", () => {
  expect(methods("**Method:** `jobs/done`", "This notification is sent by the server.")).toEqual([
    ["jobs/done", "notification", "server"],
  ]);
});

test("a key in a block of its own ends the sentence above", () => {
  expect(slots("Each request has this `_meta` key:", fenced("", "com.acme/job"))).toEqual([
    'any-request _meta["com.acme/job"]',
  ]);
});

test.each([
  ["Declare the `acme/jobs` experimental capability in your server.", "server"],
  ["Put `acme/jobs` under `capabilities.experimental` in your `initialize` request.", "client"],
  ["Servers put `acme/jobs` under `capabilities.experimental` in their `initialize` response.", "server"],
])("a capability is placed by %j", (text, side) => {
  expect(slots(text)).toEqual([`${side}-capabilities experimental["acme/jobs"]`]);
});

test("those who have a key among their capabilities advertise it", () => {
  expect(slots("Clients and servers MUST include `com.acme/jobs` in their capabilities.")).toEqual(
    ["client", "server"].map((side) => `${side}-capabilities extensions["com.acme/jobs"]`),
  );
});

test.each([
  ["a heading with other words", "Clients call `jobs/run`.\n\n### `jobs/stop`: end a job"],
  ["a cell with two", "| Method | Sender |\n| - | - |\n| `jobs/run` (new), `jobs/stop` | client |"],
  [
    "brackets after an item's title",
    "Messages (client → server):\n\n- **Stop a job** (`jobs/stop`): ends it.",
  ],
  ["a label with no code", "The stop job request is sent from the client.\n\n- method: 'jobs/stop'"],
  [
    "a curl command",
    fenced("bash", `curl https://acme.test -d '{"jsonrpc":"2.0","id":1,"method":"jobs/stop"}'`),
  ],
])("a method and its sender are read from %s", (_, text) => {
  expect(methods(text)).toContainEqual(["jobs/stop", "request", "host"]);
});

test.each([
  ["YAML", fenced("yaml", "method: jobs/stop")],
  ["a signature", "`jobs/stop({ id: string })`"],
])("a method that only %s names is a warning", (_, text) => {
  expect(spec("Clients call `jobs/run`.", text).diagnostics).toMatchObject([
    { code: "left-out", message: expect.stringContaining("jobs/stop") },
  ]);
});
