import { type Command, InvalidArgumentError } from "commander";
import validVersion from "semver/functions/valid.js";
import validatePackageName from "validate-npm-package-name";
import { defaultIdentity } from "../emit/packages/identity.js";
import { isTypeScriptFile } from "../markdown/document.js";
import { collect, defaultOut, projectOption } from "./options.js";
import { runCommand } from "./report.js";

export interface GenerateOptions {
  out?: string;
  check?: boolean;
  spec?: Map<string, string>;
  project?: string;
  name?: string;
  package?: string;
  packageVersion?: string;
  supplement?: string[];
}

function addSpecFile(value: string, earlier = new Map<string, string>()): Map<string, string> {
  const [, name, file] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (!name || !file) throw new InvalidArgumentError("Write it as NAME=FILE.");
  if (earlier.has(name)) throw new InvalidArgumentError("That spec already has a file.");
  return new Map([...earlier, [name, file]]);
}

function packageName(value: string): string {
  const { validForNewPackages, errors = [], warnings = [] } = validatePackageName(value);
  if (validForNewPackages) return value;
  throw new InvalidArgumentError(`npm would refuse it: ${[...errors, ...warnings].join("; ")}.`);
}

function packageVersion(value: string): string {
  const version = validVersion(value);
  if (version) return version;
  throw new InvalidArgumentError("Write it as a semantic version, such as 1.2.0.");
}

/** The paths of each spec. Under one name they are all one, and so are a document and its TypeScript files. */
export function specsAmong(paths: readonly string[], { name }: GenerateOptions): string[][] {
  const documents = paths.filter((file) => !isTypeScriptFile({ file }));
  const isOne = paths.length > 0 && (name !== undefined || documents.length === 1);
  return isOne ? [[...new Set([...documents, ...paths])]] : paths.map((path) => [path]);
}

function misuse(files: readonly string[], options: GenerateOptions): string | undefined {
  if (options.out === "") return "--out needs a folder";
  if (specsAmong(files, options).length !== 1 && (options.name !== undefined || options.supplement)) {
    return "--name and --supplement go with one spec: a FILE, a FOLDER, or several FILEs under one --name";
  }
  if (options.out === undefined && (options.package ?? options.packageVersion)) {
    return "a package of your own needs a folder of its own, with --out DIR";
  }
  if (files.length === 0) return undefined;
  if (options.spec || options.project)
    return "--spec and --project are for the bundled specs, and go with no FILE";
  return options.out === undefined ? "say where the packages go, with --out DIR" : undefined;
}

export function addGenerateCommand(program: Command): void {
  program
    .command("generate")
    .summary("generate the packages")
    .description("Generates the package sdk/ from the bundled specs, or from your own markdown files.")
    .argument("[files...]", "your own specs, each a file or a folder; under --name, the parts of one spec")
    .option("--out <dir>", `where the packages go (for the bundled specs, by default "${defaultOut}")`)
    .option("--check", "write nothing; exit with 1 on a stale, missing or stray file, or on a warning")
    .option("--name <name>", "the name of your spec (by default, from its file's name)")
    .option(
      "--package <name>",
      `the package's name on npm (by default, ${defaultIdentity.name})`,
      packageName,
    )
    .option("--package-version <version>", "the package's version (by default, extgen's)", packageVersion)
    .option("--supplement <file>", "a supplement to your spec; may be repeated", collect)
    .option("--spec <name=file>", "read a bundled spec from this file in place of its pin", addSpecFile)
    .addOption(projectOption())
    .addHelpText(
      "after",
      "\nExamples:\n  extgen generate\n  extgen generate spec.md --name acme --out packages",
    )
    .action(async (files: string[], options: GenerateOptions, command: Command) => {
      const problem = misuse(files, options);
      if (problem) command.error(`error: ${problem}`);
      await runCommand(async (reporter) =>
        (await import("./generate.js")).generate(files, options, reporter),
      );
    });
}
