import { exactNumberField, extendServer } from "@extgen/sdk/server";
import { describe, expect, test } from "vitest";
import {
  accept,
  connect,
  coreForms,
  eras,
  extendedForms,
  extensionOnly,
  json,
  newServer,
  serverWith,
  textOf,
  valueOf,
} from "./support/connect.js";

const count = { message: "How many?", fields: { n: { type: "integer" } }, required: ["n"] };
const code = {
  message: "Which code?",
  fields: {
    code: {
      type: "string",
      pattern: "^(x+)+$",
      "x-openai-suggestions": [{ const: "xx", title: "Two", description: "Usual" }],
    },
  },
};

/** `ask` lets errors escape, and `try` returns them. */
const asking = (questions, options?) =>
  serverWith((ext, server) => {
    const askAll = async (ctx) => {
      const outcomes = [];
      for (const question of questions) outcomes.push(await ext.askForm(ctx, question));
      return json(outcomes);
    };
    server.registerTool("ask", {}, askAll);
    server.registerTool("try", {}, (ctx) =>
      askAll(ctx).catch(({ code, rule, message, issues }) => json({ code, rule, message, issues })),
    );
  }, options);

const schemaOf = ({ params }) =>
  params._meta?.["openai/elicitation"].requestedSchema ?? params.requestedSchema;

describe.each([
  ["modern", "memory", "elicitation/create"],
  ["modern", "http", "elicitation/create"],
  ["legacy", "memory", "openai/elicitation/create"],
  ["legacy", "http-session", "openai/elicitation/create"],
])("%s over %s", (era, via, method) => {
  const answeredBy = (replies, questions, capabilities = extendedForms) =>
    connect(asking(questions), {
      era,
      via,
      capabilities,
      reply: (_params, number) => replies[number - 1] ?? replies.at(-1),
    });

  test("several forms reach the host whole, each once", async () => {
    const exact = { message: "Exactly?", fields: { big: exactNumberField(), part: { type: "number" } } };
    const replies = [
      accept({ code: "xxx" }),
      { action: "decline" },
      accept({ big: "90071992547409931", part: 0.5 }),
    ];
    const { call, shown } = await answeredBy(replies, [code, count, exact]);
    expect(valueOf(await call("ask"))).toEqual(replies);
    expect(shown.map((form) => form.method)).toEqual([method, method, method]);
    expect(shown.map((form) => schemaOf(form).properties)).toEqual([code.fields, count.fields, exact.fields]);
  });

  test("an invalid answer is asked for again, with the reason, and extra keys are dropped", async () => {
    const { call, shown } = await answeredBy([accept({ n: "2" }), accept({ n: 2, admin: true })], [count]);
    expect(valueOf(await call("ask"))).toEqual([accept({ n: 2 })]);
    expect(shown[1].params.message).toContain("n: expected an integer");
  });

  test.each([
    [count, {}, "form-answer-valid"],
    [count, { n: "2" }, "numeric-answers"],
    [code, { code: 2 }, "string-answers-preserved"],
    [code, { code: `${"x".repeat(40)}!` }, "form-answer-valid"],
  ])("asking again is bounded: %#", async (question, content, rule) => {
    const { call, shown } = await answeredBy([accept(content)], [question]);
    expect(valueOf(await call("try"))).toMatchObject({
      code: "invalid-answer",
      rule,
      issues: [{ path: Object.keys(question.fields) }],
    });
    expect(shown).toHaveLength(3);
  });

  test("a plain client gets a plain form as a core form", async () => {
    const { call, shown } = await answeredBy([accept({ n: 1 })], [count], coreForms);
    expect(valueOf(await call("ask"))).toEqual([accept({ n: 1 })]);
    const requestedSchema = { type: "object", properties: count.fields, required: ["n"] };
    expect(shown).toEqual([
      { method: "elicitation/create", params: { mode: "form", message: count.message, requestedSchema } },
    ]);
  });

  test.each([
    [coreForms, code, "openai/elicitation.form"],
    [{}, count, "elicitation.form"],
    [{ elicitation: { url: {} } }, count, "elicitation.form"],
  ])("a client with %j is shown nothing that it can't show", async (capabilities, question, lacking) => {
    const { call, shown } = await answeredBy([], [question], capabilities);
    expect(valueOf(await call("try"))).toMatchObject({
      code: "unsupported",
      rule: "form-capabilities",
      message: expect.stringContaining(lacking),
    });
    expect(shown).toEqual([]);
  });
});

const titled = { const: "a", title: "A" };

test.each([
  [true, { type: "string", format: "email", title: "Mail", minLength: 3, description: undefined }],
  [true, { type: "string", enum: ["a"], enumNames: ["A"], default: "a" }],
  [true, { type: "string", oneOf: [titled] }],
  [true, { type: "array", items: { anyOf: [titled] }, minItems: 1 }],
  [true, { type: "array", items: { type: "string", enum: ["a"] } }],
  [false, { type: "string", pattern: "a" }],
  [false, { type: "string", oneOf: [{ ...titled, description: "First" }] }],
  [
    false,
    { type: "string", oneOf: [{ ...titled, "x-openai-thumbnail": { src: "https://example.org/a.png" } }] },
  ],
  [false, { type: "array", items: { type: "string" } }],
  [false, { type: "string", "x-openai-input": { type: "resource", options: [] } }],
])("it is %s that core MCP can show %j", async (core, field) => {
  const server = asking([{ message: "?", fields: { field } }]);
  const { call, shown } = await connect(server, {
    capabilities: { elicitation: {} },
    reply: () => ({ action: "cancel" }),
  });
  await call("try");
  expect(shown).toHaveLength(core ? 1 : 0);
});

test.each([
  [coreForms, extensionOnly],
  [extensionOnly, coreForms],
])("a modern client with only %j is told what it lacks", async (capabilities, requiredCapabilities) => {
  const { call } = await connect(asking([code]), { capabilities });
  await expect(call("ask")).rejects.toMatchObject({ code: -32021, data: { requiredCapabilities } });
});

test("stateless legacy HTTP fails at once, with the cause", async () => {
  const { call, shown } = await connect(asking([count]), {
    era: "legacy",
    via: "http",
    capabilities: extendedForms,
  });
  expect(valueOf(await call("try"))).toMatchObject({
    code: "stateless-connection",
    message: expect.stringContaining("without a session"),
  });
  expect(shown).toEqual([]);
});

test.each([
  [() => ({ action: "cancel", content: null }), [{ action: "cancel" }]],
  [() => ({ action: "maybe" }), { code: "invalid-answer" }],
  [
    () => Promise.reject(new Error("no pickers here")),
    { code: "form-failed", message: expect.stringContaining("no pickers here") },
  ],
])("legacy reply %#", async (reply, expected) => {
  const { call } = await connect(asking([count]), { era: "legacy", capabilities: extensionOnly, reply });
  expect(valueOf(await call("try"))).toMatchObject(expected);
});

test("a legacy form that nobody answers times out", async () => {
  const server = asking([count], { forms: { timeoutMs: 20 } });
  const { call } = await connect(server, {
    era: "legacy",
    capabilities: extensionOnly,
    reply: () => new Promise(() => {}),
  });
  expect(valueOf(await call("try")).code).toBe("form-timeout");
});

test.each(eras)("a form that breaks the spec is never sent: %s", async (era) => {
  const { call, shown } = await connect(asking([{ ...count, required: ["m"] }]), {
    era,
    capabilities: extendedForms,
  });
  expect(textOf(await call("ask"))).toContain('"m"');
  expect(shown).toEqual([]);
});

test.each([
  { secret: "short" },
  { secret: "" },
  { attempts: 0 },
  { maxWaiting: 0.5 },
  { timeoutMs: Infinity },
])("the options %j are refused", (forms) => {
  expect(() => extendServer(newServer(), { forms })).toThrow(`forms.${Object.keys(forms)[0]}`);
});
