import { mcpAppsSpec } from "@extgen/sdk/host";
import { HostError, type HostSpec, type Params } from "@extgen/sdk/internal";
import type { CallToolResult } from "@modelcontextprotocol/client";
import type { McpUiHostContext } from "@modelcontextprotocol/ext-apps/app-bridge";
import { lintCspEntries } from "../core/csp.js";
import { FormQueue, type OnForm } from "../core/forms/form-queue.js";
import { Host } from "../core/host.js";
import type { HostOptions, Profile } from "../core/profile.js";
import { lintMimeType } from "../core/mime-type.js";
import { RecordedError } from "../core/recorder.js";
import { lintMessage, lintSlots } from "../core/slot-findings.js";
import { assertSpecs } from "../core/specs.js";
import { ownArguments } from "../core/tool-arguments.js";
import { type AppContext, type AppMessage, Conversation, type Download } from "./conversation.js";
import { PlainForm } from "./plain-form.js";
import { standardProfile } from "./profile.js";
import { type OnSampling, StandardView } from "./standard-view.js";

export interface StandardOptions extends HostOptions {
  /** Generated specs that the host follows too: it advertises their capabilities and validates their messages. */
  specs?: readonly HostSpec[];
  /** Called with each form that is shown. A form that it doesn't answer stays in `host.forms`. */
  onForm?: OnForm<PlainForm>;
  /** Stands in for the model when an App asks for a completion. Without it, the host has no `sampling`. */
  onSampling?: OnSampling;
}

function withSpecs(profile: Profile, specs: readonly HostSpec[] = []): Profile {
  assertSpecs(specs);
  return { ...profile, specs: [...profile.specs, ...specs] };
}

/** The only messages in which a server can get a key of MCP Apps wrong. */
const catalogueMethods = new Set(["tools/list", "resources/list", "resources/read"]);

/** A plain MCP Apps host. */
export class StandardHost extends Host<StandardView> {
  readonly #conversation = new Conversation((view) => this.core.changed(view));
  readonly #forms: FormQueue<PlainForm>;
  readonly #onSampling: OnSampling | undefined;

  constructor(options: StandardOptions, profile: Profile = standardProfile) {
    super(withSpecs(profile, options.specs), options);
    this.#assertContext(options.hostContext);
    const { recorder } = this.core;
    recorder.onIncoming = (entry, from) => {
      const specs = catalogueMethods.has(entry.method) ? [mcpAppsSpec, ...this.specs] : this.specs;
      if (specs.length > 0) recorder.findings(lintMessage(specs, entry), from, entry.view);
    };
    this.#onSampling = options.onSampling;
    this.#forms = new FormQueue(this.core, options.onForm);
    this.serverRequests = {
      "elicitation/create": (params, { view, signal }) =>
        this.#forms.show(new PlainForm(this.core.nextId("form"), params, view), signal),
    };
  }

  /** What Apps have sent as the user, oldest first. */
  get messages(): AppMessage[] {
    return this.#conversation.messages;
  }

  /** What the model would get with the next message. */
  get modelContext(): AppContext[] {
    return this.#conversation.modelContext;
  }

  get downloads(): Download[] {
    return this.#conversation.downloads;
  }

  override get forms(): PlainForm[] {
    return this.#forms.pending;
  }

  override async launch(tool: string, args: Params = {}): Promise<StandardView> {
    const view = await this.mount(tool);
    try {
      await view.run(args);
      return view;
    } catch (error) {
      await view.close();
      throw error;
    }
  }

  /** The model starts to write a call. Go on with the view's `streamInput`, `run` and `cancel`. */
  mount(name: string): Promise<StandardView> {
    return this.core.recorded("launch", async () => {
      const tool = await this.toolForModel(name);
      const resource = await this.server.readApp(tool);
      const [fault] = lintMimeType(resource.uri, resource.item, "error");
      if (fault) {
        this.core.recorder.findings([fault], "server");
        throw new RecordedError("invalid-resource", `${resource.uri}: ${fault.message}`, fault);
      }
      this.core.recorder.findings(lintCspEntries(resource.uri, resource.ui), "server");
      const surroundings = { conversation: this.#conversation, onSampling: this.#onSampling };
      return new StandardView(this.core, tool, resource, surroundings);
    });
  }

  /** Calls a tool as the model would, and mounts no App. */
  callTool(name: string, args: Params = {}): Promise<CallToolResult> {
    return this.core.recorded("tools/call", async () => {
      const own = ownArguments(args);
      await this.toolForModel(name);
      return this.server.callTool({ name, arguments: own });
    });
  }

  override async updateContext(change: McpUiHostContext): Promise<void> {
    this.#assertContext(change);
    await super.updateContext(change);
  }

  /** The user removes what the view with this id has given the model. MCP Apps doesn't tell the App. */
  removeContext(view: string): void {
    this.#conversation.setContext({ view });
  }

  /** The oldest of `forms`, or else the next to be shown. */
  nextForm(): Promise<PlainForm> {
    return this.#forms.next();
  }

  protected override async dispose(): Promise<void> {
    this.#forms.close();
  }

  #assertContext(context: McpUiHostContext | undefined): void {
    const [fault] = lintSlots(this.specs, ["host-context"], context, "hostContext");
    if (fault) throw new HostError("invalid-options", `Invalid host context: ${fault.message}`);
  }
}
