import { cpuTime, race } from "./support/race.js";
import { geometricMean, printTable } from "./support/table.js";
import { type Contender, ourContenders, peerContenders } from "./support/validators/contenders.js";
import { variedWorkloads } from "./support/validators/varied-workloads.js";
import { noise, uniformWorkloads, valuesOf, type Workload } from "./support/validators/workloads.js";

const repeats = 3;
const rounds = 12;

/** Nanoseconds a value for each contender. A wrong verdict stops the run. */
async function measure(workload: Workload, valid: boolean, contenders: Contender[]): Promise<number[]> {
  const values = valuesOf(workload, !valid);
  const runs = contenders.map((contender, at) => {
    const verdict = contender(workload.type);
    return () => {
      for (let repeat = 0; repeat < repeats; repeat++) {
        for (const value of values) {
          if (verdict(value) !== valid)
            throw new Error(`Contender ${at + 1} is wrong on "${workload.title}".`);
        }
      }
    };
  });
  const best = await race(Object.fromEntries(runs.entries()), rounds, cpuTime);
  return Object.values(best).map((time) => (time * 1e6) / (repeats * values.length));
}

/** A table for each of `ours`, with a row for each workload: our time, then each peer's as a multiple of it. */
async function compare(
  workloads: Workload[],
  valid: boolean,
  ours: Record<string, Contender>,
): Promise<void> {
  const peers = await peerContenders(!valid);
  const contenders = [...Object.values(ours), ...Object.values(peers)];
  const times: number[][] = [];
  for (const workload of workloads) times.push(await measure(workload, valid, contenders));
  const names = Object.keys(peers);
  for (const [column, title] of Object.keys(ours).entries()) {
    const ratios = times.map((row) => row.slice(-names.length).map((time) => time / (row[column] ?? NaN)));
    printTable(
      [title, "Ours, ns", ...names.map((peer) => `${peer} ÷ ours`)],
      [
        ...workloads.map((workload, at) => [
          workload.title,
          times[at]?.[column] ?? NaN,
          ...(ratios[at] ?? []),
        ]),
        [
          "**Geometric mean**",
          "",
          ...names.map((_, at) => geometricMean(ratios.map((row) => row[at] ?? NaN))),
        ],
      ],
    );
  }
}

async function largeWrite(): Promise<void> {
  const isValid = (await ourContenders()).guard("ResourceWriteParams");
  const text = JSON.stringify({ uri: "host://files/1", blob: noise(1, 7_500_000) });
  const value: unknown = JSON.parse(text);
  if (!isValid(value)) throw new Error("The large write was refused.");
  const best = await race({ ours: () => isValid(value), parse: () => JSON.parse(text) }, rounds, cpuTime);
  printTable(
    ["10 MB base64 write", "ms"],
    [
      ["Validate", best.ours],
      ["`JSON.parse`", best.parse],
    ],
  );
}

export default async function validatorSpeed(): Promise<void> {
  console.log(
    "Ajv is standalone, with discriminators. It counts inherited keys, unless held to own keys as we are.",
  );
  console.log("Compiled zod needs `eval`, which an App's frame forbids.\n");
  for (const [kind, workloads] of Object.entries({ Uniform: uniformWorkloads, Varied: variedWorkloads })) {
    const { guard, standard } = await ourContenders();
    await compare(workloads, true, {
      [`${kind} valid, \`isT\``]: guard,
      [`${kind} valid, Standard Schema`]: standard,
    });
    // The peers start afresh for invalid values, so we do too.
    const fresh = await ourContenders();
    await compare(workloads, false, {
      [`${kind} invalid, \`checkT\``]: fresh.check,
      [`${kind} invalid, Standard Schema`]: fresh.standard,
    });
  }
  await largeWrite();
}
