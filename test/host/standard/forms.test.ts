import { describe, expect, test } from "vitest";
import { ask, formOf, outcomeOf } from "../chatgpt/form-support.js";
import { garden } from "../chatgpt/support.js";
import { rulesOf, startHost } from "../support/harness.js";

describe.each(["modern", "legacy"])("on a %s connection", (protocol) => {
  function asking(properties, options) {
    const host = startHost("standard", garden({ tools: { ask } }).server, { protocol, ...options });
    const params = {
      mode: "form",
      message: "Order",
      requestedSchema: formOf(properties, Object.keys(properties)),
    };
    return {
      host,
      answer: outcomeOf(host.callTool("ask", { request: { method: "elicitation/create", params } })),
    };
  }

  test("a plain form is shown, and takes only a valid answer", async () => {
    const { host, answer } = asking({
      mail: { type: "string", format: "email" },
      count: { type: "integer", minimum: 1, default: 2 },
      seeds: { type: "array", items: { anyOf: [{ const: "leek", title: "Leek" }] } },
    });
    const form = await host.nextForm();
    expect(form.fields.map(({ control }) => control)).toEqual(["text", "number", "choice"]);
    expect(form.check({ mail: "a", count: 0, other: 1 }).map(({ path }) => path[0])).toEqual([
      "mail",
      "count",
      "seeds",
      "other",
    ]);
    form.submit({ mail: "a@b.example", seeds: ["leek"] });
    expect(await answer).toEqual({
      action: "accept",
      content: { mail: "a@b.example", count: 2, seeds: ["leek"] },
    });
  });

  test("a field that core MCP lacks refuses the form", async () => {
    const { host, answer } = asking(
      { tags: { type: "array", items: { type: "string" } } },
      { onForm: (form) => form.decline() },
    );
    expect([await answer, rulesOf(host)]).toEqual([
      expect.stringContaining("Unsupported form"),
      ["valid-payload"],
    ]);
  });
});
