/** The ChatGPT rows of the table that `createHost` picks from: a `ProfileEntry` by profile name. */
export const chatgptProfiles = {};
