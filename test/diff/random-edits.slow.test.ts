import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { diffSpecs } from "../../generator/diff/index.js";
import { refTo } from "../../generator/schema/schema.js";
import { mapDeep, nodesOf, reachedNames, renameReferences } from "../../generator/schema/walk.js";
import { build, modelOf } from "../validators/support/build.js";
import { names, values, versions } from "./support/arbitraries.js";
import { factsOf, request, typesOf } from "./support/facts.js";

const cases = fc.sample(versions, { seed: 11, numRuns: Number(process.env.EXTGEN_RUNS ?? 250) });
const operations = names.map((name) => request({ id: name, params: refTo(name), result: undefined }));
const facts = (definitions) => factsOf({ types: typesOf(definitions), operations });
const diff = (old, next) => diffSpecs(facts(old), facts(next));
const other = { old: "new", new: "old" };
const harmed = { old: "app", new: "host" };

/** The verdict of the generated validator for a type of one side of one case. */
let valid;
beforeAll(() => {
  const types = cases.flatMap((pair, at) =>
    Object.entries(pair).flatMap(([side, definitions]) =>
      Array.from(definitions, ([name, schema]) => [
        [name, at, side].join(""),
        renameReferences(schema, (used) => refTo(`${used}${at}${side}`)),
      ]),
    ),
  );
  const { exports } = build(modelOf(Object.fromEntries(types)));
  valid = (at, side, name, value) => exports[`is${name}${at}${side}`](value);
});

test("no value that the generated validators judge differently goes unreported", () => {
  let differing = 0;
  cases.forEach((pair, at) => {
    const changes = diff(pair.old, pair.new);
    for (const side of ["old", "new"]) {
      const reached = reachedNames([refTo("A")], pair[side]);
      const stray = values.find(
        (value) => valid(at, side, "A", value) && !valid(at, other[side], "A", value),
      );
      if (stray === undefined) continue;
      differing++;
      // Open objects are the one exception: a field that comes or goes needn't break whoever never used it.
      const reported = changes.some(
        ({ subject, breaks, kind }) =>
          reached.has(subject[0]) &&
          (breaks.includes(harmed[side]) || kind === "added" || kind === "removed"),
      );
      expect(reported, JSON.stringify({ side, stray, changes, old: [...pair.old], new: [...pair.new] })).toBe(
        true,
      );
    }
  });
  expect(differing).toBeGreaterThan(cases.length / 5);
});

test("the generated validators confirm every witness, and every break of the wire has one", () => {
  const breaks = cases.flatMap((pair, at) =>
    diff(pair.old, pair.new)
      .filter(
        (change) => change.severity === "breaking" && change.breaks.some((victim) => victim !== "imports"),
      )
      .map((change) => ({ ...change, at })),
  );
  expect(breaks.length).toBeGreaterThan(cases.length / 3);
  for (const { at, witness, witnessOf, acceptedBy } of breaks) {
    expect([acceptedBy, other[acceptedBy]].map((side) => valid(at, side, witnessOf, witness))).toEqual([
      true,
      false,
    ]);
  }
});

test("swapping the versions mirrors the result", () => {
  const opposites = {
    added: "removed",
    removed: "added",
    wider: "narrower",
    narrower: "wider",
    app: "host",
    host: "app",
  };
  const outline = (changes, turn) =>
    changes
      .map(({ subject, kind, relation, breaks }) => {
        const wire = breaks.filter((victim) => victim !== "imports" && relation !== "unknown");
        return [subject, turn(kind), turn(relation), ...wire.map(turn).sort()].join(" ");
      })
      .sort();
  for (const pair of cases) {
    const back = outline(diff(pair.new, pair.old), (word) => opposites[word] ?? word);
    const forth = outline(diff(pair.old, pair.new), (word) => word);
    expect(back, JSON.stringify([[...pair.old], [...pair.new]])).toEqual(forth);
  }
});

test("reordering, or moving a part into a named type, changes nothing on the wire", () => {
  const backwards = (node) => ({
    ...node,
    ...Object.fromEntries(
      ["anyOf", "allOf", "enum", "required"].flatMap((key) =>
        node[key] ? [[key, node[key].toReversed()]] : [],
      ),
    ),
    ...(node.properties && { properties: Object.fromEntries(Object.entries(node.properties).reverse()) }),
  });
  cases.forEach(({ old }, at) => {
    const reordered = new Map(
      Array.from(old, ([name, schema]) => [name, mapDeep(schema, backwards)]).reverse(),
    );
    expect(diff(old, reordered)).toEqual([]);

    const moved = new Map(old);
    let countdown = at % nodesOf(old.get("A")).length;
    moved.set(
      "A",
      mapDeep(old.get("A"), (node) => (countdown-- === 0 && moved.set("Part", node) ? refTo("Part") : node)),
    );
    expect(
      diff(old, moved).map(({ kind, subject }) => `${kind} ${subject}`),
      JSON.stringify([[...old], [...moved]]),
    ).toEqual(["added Part"]);
  });
});
