import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  HostError,
  type HostSpec,
  isRecord,
  listAt,
  messageOf,
  type UnknownSpecTypes,
  valueAt,
} from "@extgen/sdk/internal";

/** A spec from a folder. */
export interface LoadedSpec extends HostSpec<UnknownSpecTypes> {
  /** The JSON Schema of what each of `sends` and `sets` takes, by its name. */
  readonly schemas: Readonly<Record<string, object>>;
}

/** The standard host is this spec, and a package for Apps may hold a copy. */
const builtIn = "mcp-apps";

/** A package as it was generated has only source, and one that was installed only its build. */
async function moduleUrl(root: string, name: string): Promise<string> {
  const [source, built] = [join(root, "src", name, "host-spec.ts"), join(root, "dist", name, "host-spec.js")];
  if (!existsSync(source)) {
    if (existsSync(built)) return pathToFileURL(built).href;
    throw new Error(`it has no src/${name}/host-spec.ts. Generate it again with this version of extgen.`);
  }
  const { build } = await import("esbuild");
  const options = { bundle: true, format: "esm", platform: "node", logLevel: "silent" } as const;
  const { outputFiles } = await build({ ...options, entryPoints: [source], write: false });
  return `data:text/javascript;base64,${Buffer.from(outputFiles[0]?.contents ?? []).toString("base64")}`;
}

async function readJson(path: string): Promise<unknown> {
  try {
    return JSON.parse(new TextDecoder().decode(await readFile(path)));
  } catch (cause) {
    throw new Error(`${path} can't be read as JSON (${messageOf(cause)}). Generate it again.`, { cause });
  }
}

async function schemasOf(
  root: string,
  name: string,
  { sends, sets }: HostSpec,
): Promise<LoadedSpec["schemas"]> {
  const model = await readJson(join(root, "models", `${name}.json`));
  const $defs = valueAt(await readJson(join(root, "schemas", `${name}.json`)), ["$defs"]);
  const entries = (wanted: object, list: string, field: string) =>
    listAt(model, [list]).flatMap((fact) => {
      const [key, schema] = [String(valueAt(fact, ["name"])), valueAt(fact, [field])];
      return Object.hasOwn(wanted, key) && isRecord(schema) ? [[key, { ...schema, $defs }] as const] : [];
    });
  return Object.fromEntries([...entries(sends, "operations", "params"), ...entries(sets, "slots", "schema")]);
}

async function loadPackage(folder: string): Promise<LoadedSpec[]> {
  const root = [resolve(folder, "sdk"), resolve(folder)].find((path) => existsSync(join(path, "models")));
  const files = root === undefined ? [] : await readdir(join(root, "models"));
  const names = files.filter((file) => /^[^.].*\.json$/.test(file)).map((file) => basename(file, ".json"));
  if (root === undefined || names.length === 0) {
    throw new Error("it holds no generated package. Give the folder that `extgen generate --out` wrote.");
  }
  const load = async (name: string) => {
    const [spec] = Object.values<LoadedSpec>(await import(/* @vite-ignore */ await moduleUrl(root, name)));
    if (spec?.name !== name) throw new Error(`${name}/host-spec is not that spec's. Generate it again.`);
    return { ...spec, schemas: await schemasOf(root, name, spec) };
  };
  return Promise.all(names.filter((name) => name !== builtIn).map(load));
}

/** The specs of the packages that `extgen generate` wrote into these folders. It runs their code. */
export async function loadSpecs(folders: readonly string[]): Promise<LoadedSpec[]> {
  const loading = folders.map((folder) =>
    loadPackage(folder).catch((cause: unknown) => {
      const message = `Can't load a spec from ${JSON.stringify(folder)}: ${messageOf(cause)}`;
      throw new HostError("invalid-options", message, { cause });
    }),
  );
  return (await Promise.all(loading)).flat();
}
