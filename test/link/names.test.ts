import { expect, test } from "vitest";
import { Reporter } from "../../generator/diagnostics/reporter.js";
import { linkSpec } from "../../generator/link/index.js";
import { factsOf, request, slot } from "../diff/support/facts.js";

const link = (facts) => linkSpec({ name: "tasks", extract: factsOf(facts), supplements: [] }, new Reporter());
const method = (id, rest) => request({ id, method: id, params: {}, result: undefined, ...rest });

test.each([
  [
    ["tasks/get", "tasks/delete", "resources/directory/read"],
    ["get", "delete", "directoryRead"],
  ],
  [
    ["tasks/list", "jobs/list"],
    ["list", "jobsList"],
  ],
  [
    ["tasks/then", "tasks/a.b", "tasks/a-b"],
    ["tasksThen", "aB", "tasksAB"],
  ],
])("the methods %j are called %j", (ids, names) => {
  expect(link({ operations: ids.map((id) => method(id)) }).operations.map(({ name }) => name)).toEqual(names);
});

test("a method never repeats the name of its spec", () => {
  const types = [{ name: "TaskStatusNotificationParams", schema: {}, section: "", origin: "declared" }];
  const named = (params) =>
    link({ types, operations: [method("notifications/tasks", { kind: "notification", params })] })
      .operations[0].name;
  expect([named({ $ref: "#/$defs/TaskStatusNotificationParams" }), named({})]).toEqual([
    "taskStatus",
    "notification",
  ]);
});

test("a key in many places is told apart by its place, and never by a number", () => {
  const carriers = ["tools/call", "prompts/get", "resources/read"].flatMap((id) => [
    `params:${id}`,
    `result:${id}`,
  ]);
  const { slots, types } = link({ slots: carriers.map((carrier) => slot({ carrier })) });
  expect(slots.at(-1).name).toBe("hintResourcesReadResult");
  expect([...slots, ...types].filter(({ name }) => /\d/.test(name))).toEqual([]);
});
