import { declaredKeys, requiredKeys } from "../../schema/shapes.js";
import { bothSides, type Pair, sides } from "../change.js";
import { fingerprint } from "../compare/fingerprint.js";
import { type Matching, match } from "../matching.js";
import { type Arm, describeArm, shapeOf, tagsOf } from "./arms.js";

const isContainer = (arm: Arm): boolean => arm.type === "object" || arm.type === "array";

const signature = (arm: Arm) => shapeOf(arm).map(fingerprint).sort().join();
const keysOf = (arm: Arm, keys: string[]) => JSON.stringify([arm.type, tagsOf(arm), keys.sort()]);

/** Finds which object or array of the old union became which of the new. Order plays no part. */
export function pairArms(arms: Pair<Arm[]>): Matching<Arm> {
  const containers = bothSides((side) => arms[side].filter(isContainer));
  const lone = containers.old.length === 1 && containers.new.length === 1;
  const { pairs, rest } = match(
    containers,
    signature,
    (arm) => keysOf(arm, declaredKeys(shapeOf(arm))),
    (arm) => keysOf(arm, requiredKeys(shapeOf(arm))),
    (arm) => keysOf(arm, []),
    (arm) => JSON.stringify([arm.type, lone ? "" : (arm.parts.at(-1)?.via.at(-1) ?? describeArm(arm))]),
  );
  // A tag that gains a second value is no longer a tag, and its arm is still the same one.
  const alike = match(
    rest,
    () => undefined,
    (arm) => JSON.stringify([arm.type, declaredKeys(shapeOf(arm)).sort()]),
  );
  const retagged = alike.pairs.filter((pair) => sides.some((side) => tagsOf(pair[side]).length === 0));
  const scalars = bothSides((side) => arms[side].filter((arm) => !isContainer(arm)));
  const left = bothSides((side) => rest[side].filter((arm) => !retagged.some((pair) => pair[side] === arm)));
  return { pairs: [...pairs, ...retagged], rest: bothSides((side) => [...scalars[side], ...left[side]]) };
}
