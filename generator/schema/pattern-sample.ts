import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { oncePerText } from "../collections.js";

const printable = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at));
const characters = ["a", "A", "1", ...printable, "\n", "\t", "é", "α", "я", "中", "😀"];
const maxLength = 4096;

const firstIn = oncePerText((characterClass) => {
  const set = new RegExp(characterClass, "u");
  return characters.find((character) => set.test(character)) ?? "";
});

function write(node: AST.Element, stretch: number): string {
  switch (node.type) {
    case "Character":
      return String.fromCodePoint(node.value);
    case "Assertion":
      return "";
    case "Backreference":
      return "";
    case "Group":
    case "CapturingGroup":
      return writeAll(node.alternatives[0], stretch);
    case "Quantifier": {
      const once = write(node.element, stretch);
      return once.repeat(Math.min(node.min + stretch, node.max, maxLength / (once.length || 1)));
    }
    case "CharacterClass":
    case "CharacterSet":
    case "ExpressionCharacterClass":
      return firstIn(node.raw);
  }
}

const writeAll = (alternative: AST.Alternative | undefined, stretch: number): string =>
  alternative?.elements.map((element) => write(element, stretch)).join("") ?? "";

const treeOf = oncePerText((pattern) =>
  new RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode: true }),
);

/** Texts that probably match, with each repetition taken `stretch` times more than it must be. */
export function textsMatching(pattern: string, stretch: number): string[] {
  return treeOf(pattern).alternatives.map((alternative) => writeAll(alternative, stretch));
}
