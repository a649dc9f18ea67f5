import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { deserialize, serialize } from "node:v8";
import type { Result } from "@modelcontextprotocol/server";
import { answerRound, type Round } from "./form-round.js";
import type { CallState } from "./form-state.js";
import { HandlerRun } from "./handler-run.js";

type Secret = string | Uint8Array;

/** The client gave the answers, but the results of steps are the server's own, so they are encrypted. */
type CarriedState = Omit<CallState, "steps"> & { steps?: string };

const cipherName = "aes-256-gcm";
const [ivLength, tagLength] = [12, 16];

const keyFrom = (secret: Secret) => Buffer.from(hkdfSync("sha256", secret, "", "steps", 32));

function encrypt(steps: CallState["steps"], secret: Secret): string {
  const iv = randomBytes(ivLength);
  const cipher = createCipheriv(cipherName, keyFrom(secret), iv);
  const parts = [iv, cipher.update(serialize(steps)), cipher.final(), cipher.getAuthTag()];
  return Buffer.concat(parts).toString("base64url");
}

function decrypt(text: string, secret: Secret): CallState["steps"] {
  const bytes = Buffer.from(text, "base64url");
  const decipher = createDecipheriv(cipherName, keyFrom(secret), bytes.subarray(0, ivLength));
  decipher.setAuthTag(bytes.subarray(-tagLength));
  return deserialize(
    Buffer.concat([decipher.update(bytes.subarray(ivLength, -tagLength)), decipher.final()]),
  );
}

/** Serves a round with nothing in memory: the handler runs from its start, with the state that the client carries. */
export async function replayRound({ ctx, handler, codec }: Round, secret: Secret): Promise<Result> {
  const carried = codec.hasState ? await codec.open<CarriedState>() : undefined;
  const earlier = carried && { ...carried, steps: carried.steps ? decrypt(carried.steps, secret) : [] };
  const run = new HandlerRun(handler, ctx, earlier);
  const answer = answerRound(run, true, ({ steps, ...state }) =>
    codec.seal<CarriedState>({ ...state, steps: steps.length > 0 ? encrypt(steps, secret) : undefined }),
  );
  return run.request.follow(ctx.mcpReq, answer);
}
