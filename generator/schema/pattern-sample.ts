import { type AST, RegExpParser } from "@eslint-community/regexpp";

const printable = Array.from({ length: 95 }, (_, at) => String.fromCharCode(32 + at));
const characters = ["a", "A", "1", ...printable, "\n", "\t", "é", "α", "я", "中", "😀"];
const maxLength = 4096;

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
    case "ExpressionCharacterClass": {
      const set = new RegExp(node.raw, "u");
      return characters.find((character) => set.test(character)) ?? "";
    }
  }
}

const writeAll = (alternative: AST.Alternative | undefined, stretch: number): string =>
  alternative?.elements.map((element) => write(element, stretch)).join("") ?? "";

/** Texts that probably match, with each repetition taken `stretch` times more than it must be. */
export function textsMatching(pattern: string, stretch: number): string[] {
  const tree = new RegExpParser().parsePattern(pattern, 0, pattern.length, { unicode: true });
  return tree.alternatives.map((alternative) => writeAll(alternative, stretch));
}
