import { InMemoryTransport } from "@modelcontextprotocol/client";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { describe, expect, test, vi } from "vitest";
import { anything, failure, rulesOf, startHost } from "../support/harness.js";
import {
  ask,
  asking,
  formOf,
  legacyMethod,
  listPicker,
  outcomeOf,
  picker,
  requestFor,
} from "./form-support.js";
import { eras, garden, mount, reply } from "./support.js";

const name = { type: "string" };
const form = formOf({ name, bed: picker() });
const coreRequest = (params) => ({ method: "elicitation/create", params: { message: "Plan", ...params } });
const accepting = () => vi.fn((shown) => shown.submit({ name: "Ada" }));
const accepted = { action: "accept", content: { name: "Ada" } };

describe.each(eras)("on a %s connection", (protocol) => {
  test("an extended form, and a plain one sent either way, is answered by the test's function", async () => {
    const { host, send } = asking(protocol, { onForm: accepting() });
    const plain = formOf({ name });
    for (const request of [
      requestFor(protocol, form),
      requestFor(protocol, plain),
      coreRequest({ requestedSchema: plain }),
    ]) {
      expect(await send(request)).toEqual(accepted);
    }
    expect([host.forms, host.violations]).toEqual([[], []]);
  });

  test("a form waits for a person, who may correct an answer, decline or cancel", async () => {
    const { host, show } = asking(protocol);
    const first = await show({ name }, ["name"]);
    expect([host.forms, first.form.message, first.form.view]).toEqual([
      [first.form],
      "Plan a bed",
      undefined,
    ]);
    expect(() => first.form.submit({})).toThrow("Invalid answer");
    first.form.submit({ name: "Ada" });
    expect(() => first.form.cancel()).toThrow("has been answered");
    expect(await first.answer).toEqual(accepted);
    for (const action of ["decline", "cancel"]) {
      const { form, answer } = await show({ name });
      form[action]();
      expect(await answer).toEqual({ action });
    }
  });

  test.each([
    [{ action: "cancel", content: null }, { action: "cancel" }],
    [
      { action: "accept", content: { n: 2 } },
      { action: "accept", content: { n: 2 } },
    ],
    [{ action: "accept", content: {} }, expect.stringContaining("Invalid answer")],
    [{ action: "accept", content: { n: "2" } }, expect.stringContaining("Invalid answer")],
    [{ n: 2 }, expect.stringContaining("`onForm` failed")],
  ])("a function that returns %j is asked once", async (result, outcome) => {
    const onForm = vi.fn(() => result);
    const { host, send } = asking(protocol, { onForm });
    expect(await send(requestFor(protocol, formOf({ n: { type: "integer" } }, ["n"])))).toEqual(outcome);
    expect([onForm.mock.calls.length, host.forms, host.violations]).toEqual([1, [], []]);
  });

  test("a test can send what no faithful host would", async () => {
    const { form, answer } = await asking(protocol).show({ n: { type: "integer" } });
    form.reply({ action: "accept", content: { n: "2" } });
    expect((await answer).content).toEqual({ n: "2" });
  });

  test.each([
    ["an object", { type: "object", properties: {} }],
    ["an unknown input", { type: "string", "x-openai-input": { type: "colour" } }],
  ])("a form with %s is reported as unsupported, and none of it is shown", async (_what, odd) => {
    const onForm = accepting();
    const { host, send } = asking(protocol, { onForm });
    expect(await send(requestFor(protocol, formOf({ name, odd })))).toContain(
      'Unsupported form: form field "odd"',
    );
    expect([onForm.mock.calls, [...new Set(rulesOf(host))]]).toEqual([[], ["form-supported"]]);
    expect(await send(requestFor(protocol, form))).toEqual(accepted);
  });

  test.each([
    ["web", true],
    ["ios", false],
    ["android", false],
  ])("that %s advertises and takes an extended form is %s", async (platform, has) => {
    const { host, send } = asking(protocol, { platform, onForm: accepting() });
    expect(host.clientCapabilities.elicitation).toEqual({ form: {} });
    expect(host.clientCapabilities.extensions["openai/elicitation"]).toEqual(has ? { form: {} } : undefined);
    expect(await send(requestFor(protocol, form))).toEqual(
      has ? accepted : expect.stringContaining("advertise"),
    );
    expect(await send(coreRequest({ requestedSchema: formOf({ name }) }))).toEqual(accepted);
    expect(rulesOf(host)).toEqual(has ? [] : ["form-capabilities"]);
  });

  test.each([
    ["desktop", [true, true, true, true], [true, true, true, true]],
    ["web", [true, true, true, false], [true, false, false, false]],
  ])("%s shows these pickers for the model and for an App", async (platform, forModel, forApp) => {
    const { host, send } = asking(protocol, { platform, onForm: (shown) => shown.decline() });
    const { call } = await mount(await host.launch("plan"));
    const fields = [
      listPicker({ selection: "explicit" }),
      listPicker({ selection: "implicit" }),
      picker({ userOptions: {} }),
      picker({ userOptions: { kind: "directory" } }),
    ];
    const shown = [];
    for (const field of fields) {
      const request = requestFor(protocol, formOf({ field }));
      const outcomes = [await send(request), await outcomeOf(call("ask", { request }))];
      shown.push(outcomes.map(({ action }) => action === "decline"));
    }
    expect([shown.map(([model]) => model), shown.map(([, app]) => app)]).toEqual([forModel, forApp]);
    expect(
      host.violations.filter(({ rule, party }) => rule !== "form-supported" || party !== "server"),
    ).toEqual([]);
  });

  test("a form is withdrawn when its App's call is cancelled, its view closes, or the host does", async () => {
    const { host } = asking(protocol);
    const params = { name: "ask", arguments: { request: requestFor(protocol, form) } };
    const cancelling = new AbortController();
    for (const end of [() => cancelling.abort(), (view) => view.close(), () => host.close()]) {
      const { app, view } = await mount(await host.launch("plan"));
      const call = failure(
        app.callServerTool(params, cancelling.signal.aborted ? {} : { signal: cancelling.signal }),
      );
      const shown = await host.nextForm();
      expect(shown.view).toBe(view);
      await end(view);
      expect([await shown.result, host.forms]).toEqual([{ action: "cancel" }, []]);
      await call;
    }
    expect((await failure(host.nextForm())).code).toBe("closed");
  });
});

test("a registered server gets multi-round-trip forms only", async () => {
  const [modern, legacy] = eras.map((protocol) =>
    asking(protocol, { registered: true, onForm: accepting() }),
  );
  expect(await modern.send(requestFor("modern", form))).toEqual(accepted);
  for (const request of [requestFor("legacy", form), coreRequest({ requestedSchema: formOf({ name }) })]) {
    expect(await legacy.send(request)).toContain("multi-round-trip");
  }
  expect(rulesOf(legacy.host)).toEqual(Array(2).fill("form-registered-server"));
});

test.each([
  ["legacy", "form-protocol-legacy", requestFor("modern", form)],
  ["legacy", "form-protocol-legacy", coreRequest({ requestedSchema: form })],
  ["modern", "form-schema-in-meta", coreRequest({ requestedSchema: form })],
  ["modern", "form-schema-in-meta", requestFor("modern", undefined)],
  ["modern", "form-supported", requestFor("modern", "a form")],
  ["legacy", "valid-payload", { method: legacyMethod, params: { requestedSchema: form } }],
])("a %s request that breaks %s shows nothing", async (protocol, rule, request) => {
  const onForm = accepting();
  const { host, send } = asking(protocol, { onForm });
  expect(await send(request)).toMatch(/Unsupported form|Invalid params/);
  expect([onForm.mock.calls, rulesOf(host)]).toEqual([[], [rule]]);
});

test("a core schema that isn't empty is recorded, and the real form is shown", async () => {
  const { host, send } = asking("modern", { onForm: accepting() });
  const { params } = requestFor("modern", form);
  expect(await send(coreRequest({ ...params, requestedSchema: formOf({ other: name }) }))).toEqual(accepted);
  expect(rulesOf(host)).toEqual(["form-empty-core-schema"]);
});

test("the legacy request on a modern connection is recorded", async () => {
  const run = (_args, { mcpReq }) =>
    mcpReq.send(requestFor("legacy", form), anything, { timeout: 50 }).then(reply);
  const onForm = accepting();
  const { host } = asking("modern", { onForm }, { old: { run } });
  expect((await host.callTool("old")).isError).toBe(true);
  expect([onForm.mock.calls, rulesOf(host)]).toEqual([[], ["form-protocol-modern"]]);
});

test("waiting for a form that never comes is bounded", async () => {
  expect((await failure(asking("modern", { timeout: 20 }).host.nextForm())).code).toBe("timeout");
});

test("an App can't answer a form in the user's place", async () => {
  const { host } = asking("modern", { onForm: () => ({ action: "decline" }) });
  const { view } = await mount(await host.launch("plan"));
  const params = {
    name: "ask",
    arguments: { request: requestFor("modern", formOf({ sure: { type: "boolean" } })) },
    inputResponses: { question: { action: "accept", content: { sure: true } } },
  };
  const answered = host.log.next({ to: "app", method: "tools/call", kind: "result" });
  await view.transport.send({ jsonrpc: "2.0", id: "own", method: "tools/call", params });
  expect((await answered).result.structuredContent).toEqual({ action: "decline" });
});

test.each(eras)("a form is withdrawn when its server dies, and the call fails (%s)", async (protocol) => {
  const [hostEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  serveStdio(garden({ tools: { ask } }).server, { transport: serverEnd });
  const host = startHost("chatgpt-web", { transport: () => hostEnd }, { protocol });
  const request = requestFor(protocol, formOf({ sure: { type: "boolean" } }));
  const failed = failure(host.callTool("ask", { request }));
  await host.nextForm();
  await serverEnd.close();
  expect([(await failed).code, host.forms]).toEqual(["disconnected", []]);
});
