import {
  describeIssues,
  HostError,
  isRecord,
  KeyedQueue,
  messageOf,
  readSlot,
  textOf,
  valueAt,
} from "@extgen/sdk/internal";
import {
  checkSettingValues,
  isSettingsUpdateResult,
  lintSettings,
  lintSettingsTools,
  type SettingsCapability,
  type SettingsReadResult,
  type SettingsUpdateArguments,
  slots,
} from "@extgen/sdk/openai";
import { matchPattern } from "@extgen/sdk/patterns";
import type { Tool } from "@modelcontextprotocol/client";
import { RecordedError } from "../../core/recorder.js";
import type { ChatGPTView } from "../chatgpt-view.js";
import type { Launcher } from "../launcher.js";
import { assertExtension } from "../platform.js";
import type { Session } from "../session.js";
import { rawField, structuredResultOf } from "../tool-results.js";
import { declaredSettings, type Layout, layOut, type SettingsSection } from "./layout.js";

/** What a button shows after a press: a spinner, then a tooltip or an App in a modal. */
export interface ButtonState {
  readonly status: "running" | "done" | "failed";
  readonly tooltip?: string;
  readonly view?: ChatGPTView;
}

/** The settings on a plugin's page. */
export class SettingsPage {
  readonly #session: Session;
  readonly #launcher: Launcher;
  readonly #roles: SettingsCapability;
  readonly #tools: readonly Tool[];
  readonly #buttons = new Map<string, ButtonState>();
  readonly #queue = new KeyedQueue();
  #layout: Layout = { settings: {}, groups: [] };
  #values: Record<string, unknown> = {};

  private constructor(launcher: Launcher, roles: SettingsCapability, tools: readonly Tool[]) {
    this.#session = launcher.session;
    this.#launcher = launcher;
    this.#roles = roles;
    this.#tools = tools;
  }

  static async open(launcher: Launcher): Promise<SettingsPage> {
    const { session } = launcher;
    assertExtension(session.platform, "settings");
    const { capabilities, tools } = await session.catalogue(slots.settingsCapability);
    session.core.recorder.findings(lintSettingsTools(capabilities, tools), "server");
    const roles = readSlot(slots.settingsCapability, capabilities);
    if (!roles || !tools.some(({ name }) => name === roles.readTool)) {
      const where = slots.settingsCapability.path.join(".");
      throw new HostError(
        "no-settings",
        `The server names no listed tool at capabilities.${where}.readTool.`,
      );
    }
    const page = new SettingsPage(launcher, roles, tools);
    await page.#read();
    return page;
  }

  /** Top to bottom. */
  get groups(): readonly SettingsSection[] {
    return this.#layout.groups;
  }

  /** As the server last gave them. */
  get values(): Record<string, unknown> {
    return structuredClone(this.#values);
  }

  /** Undefined until the button is pressed. */
  stateOf(tool: string): ButtonState | undefined {
    return this.#buttons.get(tool);
  }

  reload(): Promise<void> {
    return this.#inTurn("read settings", () => this.#read());
  }

  /** The user edits these settings. Only those that differ are sent, and nothing when one is invalid. */
  change(values: SettingsUpdateArguments["set"]): Promise<void> {
    return this.#inTurn("change settings", async () => {
      const schema = { type: "object", properties: this.#layout.settings } as const;
      const issues = checkSettingValues(schema, values, { matchPattern, unmatchable: "skip", partial: true });
      if (issues.length > 0) {
        throw new HostError("invalid-value", `Invalid settings: ${describeIssues(issues)}`, { issues });
      }
      const changed = Object.entries(values).filter(
        ([name, value]) => value !== undefined && value !== valueAt(this.#values, [name]),
      );
      if (changed.length > 0) await this.#update({ set: Object.fromEntries(changed) });
    });
  }

  /** The user presses a button. A failure is a state too, as it is for them. */
  async press(tool: string): Promise<ButtonState> {
    const buttons = this.groups.flatMap(({ items }) => items.filter((item) => item.kind === "tool"));
    const button = buttons.find((item) => item.tool === tool);
    if (!button) throw new HostError("not-found", `The settings have no button for ${JSON.stringify(tool)}.`);
    const { core } = this.#session;
    const previous = this.#buttons.get(tool)?.view;
    const run = async (): Promise<ButtonState> => {
      await previous?.close();
      if (button.opensApp) return { status: "done", view: await this.#launcher.launch("settings", tool, {}) };
      const result = await core.server.callTool({ name: tool, arguments: {} });
      return { status: result.isError ? "failed" : "done", tooltip: textOf(result) };
    };
    this.#show(tool, { status: "running" });
    const failed = (error: unknown): ButtonState => ({ status: "failed", tooltip: messageOf(error) });
    return this.#show(tool, await core.recorded("press", run).catch(failed));
  }

  #show(tool: string, state: ButtonState): ButtonState {
    this.#buttons.set(tool, state);
    this.#session.core.changed();
    return state;
  }

  #inTurn(action: string, run: () => Promise<void>): Promise<void> {
    return this.#queue.run(this, () => this.#session.core.recorded(action, run));
  }

  async #read(): Promise<void> {
    const { core } = this.#session;
    const result = await structuredResultOf(core, this.#roles.readTool, {});
    const findings = lintSettings(result, { tools: this.#tools, matchPattern });
    core.recorder.findings(findings, "server");
    if (!isRecord(declaredSettings(result))) {
      const fault = findings.find(({ severity }) => severity === "error");
      throw new RecordedError("invalid-result", fault?.message ?? "No settings came.", { rule: fault?.rule });
    }
    const values = rawField<SettingsReadResult>(result, "values");
    this.#layout = layOut(result, this.#tools);
    this.#values = isRecord(values) ? values : {};
    core.changed();
  }

  async #update(args: SettingsUpdateArguments): Promise<void> {
    const { core } = this.#session;
    const result = await structuredResultOf(core, this.#roles.updateTool, args);
    // No sentence of the spec makes the update tool answer with the values.
    if (!isSettingsUpdateResult(result)) return this.#read();
    const schema = { type: "object", properties: this.#layout.settings } as const;
    const subject = this.#roles.updateTool;
    const findings = lintSettings({ schema, values: result.values } satisfies SettingsReadResult, {
      matchPattern,
    });
    core.recorder.findings(
      findings.map((finding) => ({ ...finding, subject })),
      "server",
    );
    this.#values = { ...this.#values, ...result.values };
    core.changed();
  }
}
