import type { ServerContext } from "@modelcontextprotocol/server";
import { advertise, register } from "../openai/server.js";
import * as slots from "../openai/slots.js";
import type { SettingsReadResult, SettingsUpdateArguments } from "../openai/types/index.js";
import { checkSettingsUpdateArguments } from "../openai/validators/index.js";
import { enforce } from "../openai-common/enforce.js";
import { lintSettings } from "../openai-common/lint-settings.js";
import { checkSettingValues } from "../openai-common/setting-values.js";
import { matchPattern } from "../patterns/index.js";
import { invalid } from "../runtime/errors.js";
import { type Issue, issueAt } from "../runtime/issue.js";
import { isRecord, valueAt } from "../runtime/slot-access.js";
import { namedCaller } from "./caller.js";
import { ServerError } from "./errors.js";
import { guardMemoryStore } from "./memory-store.js";
import { type Setup, strictPatterns } from "./options.js";
import { withWorkingButtons } from "./settings-buttons.js";
import {
  defaultSettings,
  mapValues,
  type SettingFields,
  type SettingsConfig,
  type SettingValues,
  setKey,
  updateArgumentsSchema,
} from "./settings-declaration.js";
import { discreetStore } from "./settings-store.js";
import { runUpdater, updateInTurn } from "./settings-updates.js";
import { assertFirst } from "./single-capability.js";
import { toolSchema } from "./tool-schemas.js";

/** The caller's settings, for use in the server's other handlers. */
export interface Settings<Values> {
  get(ctx: ServerContext): Promise<Values>;
  /**
   * Validates and saves some settings, and returns all of them. A function gets the current values, and
   * no other save of this process comes between. Another update inside it is an error.
   */
  update(ctx: ServerContext, changes: Changes<Values>): Promise<Values>;
}

type Changes<Values> = Partial<Values> | ((current: Values) => Partial<Values> | Promise<Partial<Values>>);

async function callerOf(setup: Setup, ctx: ServerContext): Promise<string> {
  // Stdio serves one person. HTTP may serve many, and even a token's client id names only their host.
  const name = setup.caller || ctx.http ? await namedCaller(setup, ctx) : "";
  if (name !== undefined) return name;
  throw new ServerError(
    "caller-unknown",
    "Settings are kept per caller: give extendServer a `caller` that names the person behind this request, or that gives one fixed name if all clients may share them.",
  );
}

function checkUpdate({ schema }: SettingsReadResult, args: unknown): readonly Issue[] {
  const malformed = checkSettingsUpdateArguments(args);
  if (malformed.length > 0) return malformed;
  const { set } = args as SettingsUpdateArguments;
  if (Object.keys(set).length === 0) return [issueAt([setKey], "at least one setting")];
  return checkSettingValues(schema, set, { matchPattern, partial: true }).map(({ path, expected }) =>
    issueAt([setKey, ...path], expected),
  );
}

/** Changes from the server's own code, where a key that is `undefined` means no change. */
function checkedChanges({ schema }: SettingsReadResult, changes: object): object {
  const set = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
  const issues = checkSettingValues(schema, set, { matchPattern, partial: true });
  if (issues.length > 0) throw invalid("invalid-value", "settings", issues, "settings-update-tool");
  return set;
}

/** A saved value that its setting no longer allows reads as the default, and stays in the store. */
function effectiveValues({ schema, values }: SettingsReadResult, loaded: unknown) {
  const saved = loaded ?? {};
  if (!isRecord(saved) || saved instanceof Map)
    throw new ServerError("invalid-result", "The store's load must give an object of values, or nothing.");
  const stale = new Set(checkSettingValues(schema, saved, { matchPattern }).map(({ path }) => path[0]));
  return mapValues(values, (fallback, name) =>
    stale.has(name) ? fallback : (valueAt(saved, [name]) ?? fallback),
  );
}

export function registerSettings<Fields extends SettingFields>(
  setup: Setup,
  config: SettingsConfig<Fields>,
): Settings<SettingValues<Fields>> {
  type Values = SettingValues<Fields>;
  const { server } = setup;
  const report = (error: Error) => (server.server.onerror ?? console.error)(error);
  const store = discreetStore(config.store, report);
  const assertStoreLasts = guardMemoryStore(setup, config.store);
  const { name: readTool = "settings_read", ...readDetails } = config.readTool ?? {};
  const { name: updateTool = "settings_update", ...updateDetails } = config.updateTool ?? {};
  const declared = defaultSettings(config.fields, config.layout);
  assertFirst(server, slots.settingsCapability);
  enforce(lintSettings(declared, strictPatterns));

  const load = async (caller: string, ctx: ServerContext) =>
    effectiveValues(declared, await store.load(caller, ctx)) as Values;
  const get = async (ctx: ServerContext) => load(await callerOf(setup, ctx), ctx);
  const save = async (ctx: ServerContext, changesFor: (caller: string) => object | Promise<object>) => {
    const caller = await callerOf(setup, ctx);
    assertStoreLasts(ctx);
    return updateInTurn(caller, ctx, async (assertInTurn) => {
      const changes = await changesFor(caller);
      assertInTurn();
      await store.save(caller, changes, ctx);
      return load(caller, ctx);
    });
  };

  advertise.settingsCapability(server, { readTool, updateTool });
  register.readSettings(
    server,
    async (_args, ctx) =>
      ({
        ...withWorkingButtons(server, declared, report),
        values: await get(ctx),
      }) satisfies SettingsReadResult,
    {
      title: "Read settings",
      description: "Reads the settings.",
      ...readDetails,
      annotations: {
        destructiveHint: false,
        openWorldHint: false,
        ...readDetails.annotations,
        readOnlyHint: true,
      },
    },
  );
  register.updateSettings(server, async ({ set }, ctx) => ({ values: await save(ctx, () => set) }), {
    title: "Update settings",
    description: "Changes some settings and keeps the others.",
    ...updateDetails,
    annotations: {
      readOnlyHint: false,
      destructiveHint: false,
      idempotentHint: true,
      openWorldHint: false,
      ...updateDetails.annotations,
    },
    inputSchema: toolSchema(updateArgumentsSchema(declared.schema), (args) => checkUpdate(declared, args)),
  });
  return {
    get,
    update: (ctx, changes) =>
      save(ctx, async (caller) =>
        checkedChanges(
          declared,
          typeof changes === "function" ? await runUpdater(changes, await load(caller, ctx)) : changes,
        ),
      ),
  };
}
