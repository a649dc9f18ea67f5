import { getSystemErrorMap } from "node:util";
import { UserError } from "../shared/user-error.js";

/** The App shows a tool's failure as it is, so one such as `EACCES: open '/home/…'` is reworded. */
export async function orSay<Result>(failure: string, task: () => Promise<Result>): Promise<Result> {
  try {
    return await task();
  } catch (cause) {
    if (cause instanceof UserError) throw cause;
    const [, reason] = getSystemErrorMap().get((cause as NodeJS.ErrnoException).errno ?? 0) ?? [];
    throw new UserError(reason ? `${failure}: ${reason}.` : `${failure}.`, { cause });
  }
}
