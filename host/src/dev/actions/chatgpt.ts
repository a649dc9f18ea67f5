import { HostError, textOf } from "@extgen/sdk/internal";
import { buildDeepLink, ResourceLinkSchema } from "@extgen/sdk/openai";
import * as z from "zod/mini";
import type { Workbench } from "../session/workbench.js";
import { action, chatgptOf, fields, text, withId } from "./action.js";

/** A path alone stands for a link to that page of `tool`. */
function linkTo({ run }: Workbench, link: string, toolName: string): string {
  if (!link.startsWith("/")) return link;
  const { id = "preview", marketplace } = run.options.plugin ?? {};
  const target = { pluginId: id, marketplace, toolName, path: link };
  return buildDeepLink(target, marketplace === undefined ? "web" : "desktop");
}

function settingsOf(bench: Workbench) {
  const { settings } = chatgptOf(bench);
  if (settings) return settings;
  throw new HostError("not-found", "The settings are not open.");
}

const navigation = {
  openEntrypoint: action(
    { tool: text, type: z.enum(["global", "thread"]) },
    async (bench, { tool, type }) => (await chatgptOf(bench).openEntrypoint(tool, type)).id,
  ),
  openFile: action({ path: text }, async (bench, { path }) => (await chatgptOf(bench).openFile(path)).id),
  openLink: action(
    { link: text, tool: text },
    async (bench, { link, tool }) => (await chatgptOf(bench).openLink(linkTo(bench, link, tool))).id,
  ),
  setDisplayMode: action({ view: text, mode: z.enum(["inline", "fullscreen"]) }, (bench, { view, mode }) =>
    withId(chatgptOf(bench).views, view).setDisplayMode(mode),
  ),
  newThread: action({}, (bench) => void chatgptOf(bench).newThread()),
  switchThread: action({ thread: text }, (bench, { thread }) => void chatgptOf(bench).switchThread(thread)),
  onboard: action({}, async (bench) => {
    await chatgptOf(bench).onboard();
  }),
};

const calls = {
  callTool: action({ tool: text, args: fields() }, async (bench, { tool, args }) => {
    const [{ run }, host] = [bench, chatgptOf(bench)];
    const thread = host.thread.id;
    const result = await host.callTool(tool, args);
    const shown = textOf(result) || JSON.stringify(result.structuredContent ?? result.content, null, 2);
    run.addCall({ thread, tool, text: shown, failed: result.isError === true });
  }),
  callPageTool: action({ tool: text, args: fields() }, async (bench, { tool, args }) =>
    JSON.stringify(await chatgptOf(bench).callPageTool(tool, args)),
  ),
};

const composer = {
  searchMentions: action({ query: text }, (bench, { query }) => chatgptOf(bench).searchMentions(query)),
  mention: action({ before: text, item: z.unknown() }, (bench, { before, item }) => {
    const [{ thread }, link] = [chatgptOf(bench), ResourceLinkSchema.parse(item)];
    if (before) thread.type(before);
    thread.mention(link);
  }),
  submit: action({ text }, (bench, input) => void chatgptOf(bench).thread.submit(input.text)),
  removeFromDraft: action({ id: text }, (bench, { id }) => chatgptOf(bench).thread.removeFromDraft(id)),
  removeAttachment: action({ id: text }, (bench, { id }) => chatgptOf(bench).thread.removeAttachment(id)),
  removeGroup: action({ title: text }, (bench, { title }) => chatgptOf(bench).thread.removeGroup(title)),
};

const settings = {
  openSettings: action({}, async (bench) => {
    await chatgptOf(bench).openSettings();
  }),
  changeSetting: action(
    { name: text, value: z.union([text, z.number(), z.boolean()]) },
    (bench, { name, value }) => settingsOf(bench).change({ [name]: value }),
  ),
  pressSetting: action({ tool: text }, async (bench, { tool }) => {
    await settingsOf(bench).press(tool);
  }),
};

export const chatgptActions = { ...navigation, ...calls, ...composer, ...settings };
