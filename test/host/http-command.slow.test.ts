import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { expect, test, vi } from "vitest";
import { failure, startHost } from "./support/harness.js";

const script = fileURLToPath(new URL("support/scripted-server.mjs", import.meta.url));

function start(mode, env, protocol = "legacy") {
  const onHttpSuspected = vi.fn();
  const server = { command: process.execPath, args: [script, mode], env, onHttpSuspected };
  return { host: startHost("standard", server, { protocol, timeout: 60_000 }), onHttpSuspected };
}

test.each([
  [{ ON_STDOUT: "Server listening on port 3000" }, "legacy"],
  [{ ON_STDERR: "Uvicorn running on http://127.0.0.1:8000" }, "legacy"],
  [{ ON_STDOUT: "Server listening on port 3000" }, "auto"],
  [{ ON_STDERR: "Uvicorn running on http://127.0.0.1:8000" }, "auto"],
])("a command that says %o and no more is suspected before the timeout (%s)", async (env, protocol) => {
  const { host, onHttpSuspected } = start("silent", env, protocol);
  const connecting = failure(host.connect());
  await vi.waitUntil(() => onHttpSuspected.mock.calls.length > 0, 15_000);
  await host.close();
  expect((await connecting).code).toBe("closed");
});

test.each(["legacy", "auto"])("one that says the same and answers is not (%s)", async (protocol) => {
  const { host, onHttpSuspected } = start("fine", { ON_STDERR: "Listening on port 3000" }, protocol);
  await host.connect();
  await sleep(1200);
  expect(onHttpSuspected).not.toHaveBeenCalled();
});
