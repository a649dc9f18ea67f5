import { createHost } from "@extgen/host";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../server/http.js";
import { emptyFolder } from "./folder.js";

const tokenOf = (user: string) => `the-test-token-of-${user}`;

/** Starts the server on HTTP, and gives a way to connect to it as a user. */
async function start() {
  const userTokens = `ada:${tokenOf("ada")},grace:${tokenOf("grace")}`;
  const { url, close } = await serve({ userTokens, dataFolder: emptyFolder() });
  onTestFinished(close);
  return (user: string) => {
    const headers = { authorization: `Bearer ${tokenOf(user)}` };
    const host = createHost({ profile: "chatgpt-desktop", server: { url, headers } });
    onTestFinished(() => host.close());
    const call = (name: string, args = {}) => host.server.callTool({ name, arguments: args });
    return { host, call };
  };
}

test("each user has their own notes and settings", async () => {
  const signIn = await start();
  const [ada, grace] = [signIn("ada"), signIn("grace")];
  for (const text of ["one", "two"]) await ada.call("notes_add", { text });
  for (const text of ["three", "four"]) await grace.call("notes_add", { text });
  await ada.call("settings_update", { set: { newestFirst: false } });

  expect((await ada.call("notes_show")).structuredContent).toMatchObject({
    notes: [{ text: "one" }, { text: "two" }],
  });
  expect((await grace.call("notes_show")).structuredContent).toMatchObject({
    notes: [{ text: "four" }, { text: "three" }],
  });
});

test("an unknown token is refused", async () => {
  const signIn = await start();
  await expect(signIn("stranger").host.connect()).rejects.toMatchObject({ code: "login-required" });
});
