import { expect, test } from "vitest";
import { credentialsOf } from "../../host/src/dev/session/credentials.js";
import { createHost } from "../../host/src/index.js";

const env = {
  API_KEY: "k3y-0123456789",
  DATABASE_URL: "postgres://ada:s3same@db.test/notes",
  NODE_ENV: "production",
  USE_AUTH: "true",
};

test("the error of a command that prints its variables has its settings and none of its keys", async () => {
  const script = `console.error(${JSON.stringify(Object.keys(env))}.map((name) => process.env[name]).join(" "))`;
  const host = createHost({
    profile: "standard",
    protocol: "legacy",
    server: { command: process.execPath, args: ["-e", script], env },
  });
  await expect(host.connect()).rejects.toThrow("[env] postgres://ada:[env]@db.test/notes production true");
  await host.close();
});

test("the preview lets a command hand its App a key", () => {
  expect(credentialsOf({ command: "node", env }).hideIn(env.API_KEY)).toBe(env.API_KEY);
});
