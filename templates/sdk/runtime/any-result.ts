/**
 * Lets a result through the official packages whole, to be checked by the spec's own validator. They
 * take a Standard Schema, except the `App` of ext-apps 1.7.5, which calls `safeParse`.
 */
export const anyResult = {
  "~standard": { version: 1 as const, vendor: "extgen", validate: (value: unknown) => ({ value }) },
  safeParse: (data: unknown) => ({ success: true, data }),
};
