/** A failure whose message is written for the user. */
export class UserError extends Error {}
