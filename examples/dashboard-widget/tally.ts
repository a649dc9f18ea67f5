import * as z from "zod";

export const Tally = z.object({ glasses: z.number(), goal: z.number() });
export type Tally = z.infer<typeof Tally>;
