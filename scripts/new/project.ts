import { cpSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { kebabCase } from "change-case";
import { packagePath } from "../../generator/package-root.js";

/** What running the starter in place would leave there. */
const leftovers = ["node_modules", "dist", "data", "package-lock.json"];

export function assertEmpty(folder: string): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new Error(`${folder} is a file. Name a new or empty folder.`);
  if (readdirSync(folder).length > 0) throw new Error(`${folder} is not empty. Name a new or empty folder.`);
}

export function copyStarter(folder: string): void {
  const starter = packagePath("starter");
  cpSync(starter, folder, {
    recursive: true,
    filter: (path) => !leftovers.includes(relative(starter, path)),
  });
}

/** `tarballs` is a folder that holds the two packed packages. */
export function writeProject(folder: string, tarballs: string): void {
  assertEmpty(folder);
  copyStarter(folder);
  cpSync(tarballs, join(folder, "vendor"), { recursive: true });
  const vendored = (name: string) => ({
    [`@extgen/${name}`]: `file:vendor/${readdirSync(tarballs).find((file) => file.startsWith(`extgen-${name}-`))}`,
  });
  const file = join(folder, "package.json");
  const manifest: { name: string; dependencies: object; devDependencies: object } = JSON.parse(
    readFileSync(file, "utf8"),
  );
  // npm takes only some characters in a name.
  manifest.name =
    kebabCase(
      basename(folder)
        .normalize("NFKD")
        .replace(/[^ -~]/g, ""),
    ) || manifest.name;
  manifest.dependencies = { ...vendored("sdk"), ...manifest.dependencies };
  manifest.devDependencies = { ...vendored("host"), ...manifest.devDependencies };
  writeFileSync(file, `${JSON.stringify(manifest, null, 2)}\n`);
}
