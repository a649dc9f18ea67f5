import { Project, ts } from "ts-morph";

/** Whether the value of `node` goes somewhere that may have a declared type. */
const isHandedOver = (node) =>
  ts.isExpression(node) &&
  (node.parent.arguments?.includes(node) ||
    node.parent.elements?.includes(node) ||
    node.parent.initializer === node ||
    node.parent.body === node ||
    (node.parent.right === node && node.parent.operatorToken?.kind === ts.SyntaxKind.EqualsToken) ||
    ts.isReturnStatement(node.parent) ||
    ts.isSatisfiesExpression(node.parent) ||
    ts.isSpreadAssignment(node.parent));

const armsOf = (type) => (type?.isUnion() ? type.types : type ? [type] : []);

/**
 * Each place where hand-written code hands a field of its own making to a generated type: the field's
 * name, its declarations there, and the lines of the statement. A spread and a variable count too.
 */
export function writeSites(tsConfigFilePath, { isHandWritten, isGeneratedType }) {
  const program = new Project({ tsConfigFilePath }).getProgram().compilerObject;
  const checker = program.getTypeChecker();
  const fileOf = (node) => node.getSourceFile().fileName;
  const fieldsOf = (type) => armsOf(type).flatMap((arm) => (arm.flags & ts.TypeFlags.Primitive ? [] : checker.getPropertiesOfType(arm)));
  const sites = new Map();

  function visit(node) {
    ts.forEachChild(node, visit);
    if (!isHandedOver(node)) return;
    const wanted = fieldsOf(checker.getContextualType(node))
      .flatMap((field) => field.declarations ?? [])
      .filter((declaration) => isGeneratedType(fileOf(declaration)) && ts.isPropertySignature(declaration));
    if (wanted.length === 0) return;
    const file = node.getSourceFile();
    const statement = ts.findAncestor(node, (outer) => (ts.isStatement(outer) && !ts.isBlock(outer)) || ts.isClassElement(outer));
    const lines = [statement.getStart(), statement.end].map((at) => file.getLineAndCharacterOfPosition(at).line + 1);
    for (const { name, declarations: made = [] } of fieldsOf(checker.getTypeAtLocation(node))) {
      const declarations = wanted.filter((declaration) => declaration.name.text === name);
      if (declarations.length === 0 || !made.some((each) => isHandWritten(fileOf(each)))) continue;
      const key = `${file.fileName}:${lines[0]} ${name}`;
      sites.set(key, { name, file: file.fileName, lines, declarations: [...(sites.get(key)?.declarations ?? []), ...declarations] });
    }
  }
  for (const file of program.getSourceFiles()) if (isHandWritten(file.fileName)) visit(file);
  return [...sites.values()];
}
