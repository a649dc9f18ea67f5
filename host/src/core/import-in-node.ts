/** Hides a module from bundlers, so that code which never reaches it can run in a browser. */
export const importInNode = <Module>(specifier: string): Promise<Module> =>
  import(/* @vite-ignore */ specifier);
