import { distinct, groupBy } from "../../collections.js";
import type { ResultType } from "../../model/facts.js";
import { refTo } from "../../schema/schema.js";
import type { Evidence } from "./evidence.js";
import { inferSchema } from "./infer.js";
import { textAt } from "./loose-json.js";
import { isCoreMethod } from "./protocol.js";

const coreResultTypes = new Set(["complete", "input_required"]);

/** The values of `resultType` that examples show beyond MCP's own, each with the type that its label names. */
export function resultTypesOf({ shown, types }: Evidence): ResultType[] {
  const answers = shown.flatMap(({ message, label, caption, section, at }) => {
    const resultType = textAt(message?.body, "resultType");
    if (!message?.body || !resultType || coreResultTypes.has(resultType) || !isCoreMethod(message.method))
      return [];
    return [
      {
        resultType,
        method: message.method,
        sketch: message.body,
        words: `${label} ${caption}`.split(/\W+/),
        section,
        at,
      },
    ];
  });
  return [...groupBy(answers, ({ resultType }) => resultType)].flatMap(
    ([resultType, samples]): ResultType[] => {
      const [first] = samples;
      if (!first) return [];
      const words = new Set(samples.flatMap((sample) => sample.words));
      const named = types.all.find((type) => words.has(type.name) && types.fits(type, first.sketch));
      if (named) types.take(named.name);
      const schema = named ? refTo(named.name) : inferSchema(samples, types);
      const methods = distinct(samples.map(({ method }) => method));
      return [{ resultType, methods, schema, section: first.section, origin: "example", at: first.at }];
    },
  );
}
