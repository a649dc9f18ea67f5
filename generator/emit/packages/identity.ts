/** What npm knows the generated package by. */
export interface PackageIdentity {
  name: string;
  version: string;
}

export const defaultIdentity: PackageIdentity = { name: "@extgen/sdk", version: "0.2.0" };
