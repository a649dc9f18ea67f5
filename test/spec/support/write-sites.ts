import { Project, ts } from "ts-morph";

const isAssignment = (node) => node.operatorToken?.kind === ts.SyntaxKind.EqualsToken;

/** Whether the value of `node` goes somewhere that may have a declared type. */
const isHandedOver = (node) =>
  ts.isExpression(node) &&
  (node.parent.arguments?.includes(node) ||
    node.parent.elements?.includes(node) ||
    node.parent.initializer === node ||
    node.parent.body === node ||
    (node.parent.right === node && isAssignment(node.parent)) ||
    ts.isReturnStatement(node.parent) ||
    ts.isSatisfiesExpression(node.parent) ||
    ts.isSpreadAssignment(node.parent));

const armsOf = (type) => (type?.isUnion() ? type.types : type ? [type] : []);

/**
 * Each place where hand-written code hands a field of its own making to a generated type: the field's
 * name, its declarations there, and the lines of the statement. A spread and a variable count too.
 */
export function writeSites(tsConfigFilePath, { isHandWritten, isSpecField }) {
  const program = new Project({ tsConfigFilePath }).getProgram().compilerObject;
  const checker = program.getTypeChecker();
  const fieldsOf = (type) =>
    armsOf(type).flatMap((arm) =>
      arm.flags & ts.TypeFlags.Primitive ? [] : checker.getPropertiesOfType(arm),
    );
  const sites = new Map();

  function add(node, name, wanted) {
    const declarations = wanted.filter(
      (each) => ts.isPropertySignature(each) && each.name.text === name && isSpecField(each),
    );
    if (declarations.length === 0) return;
    const file = node.getSourceFile();
    const statement = ts.findAncestor(
      node,
      (outer) => (ts.isStatement(outer) && !ts.isBlock(outer)) || ts.isClassElement(outer),
    );
    const lines = [statement.getStart(), statement.end].map(
      (at) => file.getLineAndCharacterOfPosition(at).line + 1,
    );
    const key = `${file.fileName}:${lines[0]} ${name}`;
    sites.set(key, {
      name,
      file: file.fileName,
      lines,
      declarations: [...(sites.get(key)?.declarations ?? []), ...declarations],
    });
  }

  function visit(node) {
    ts.forEachChild(node, visit);
    if (isAssignment(node) && ts.isPropertyAccessExpression(node.left))
      add(node, node.left.name.text, checker.getSymbolAtLocation(node.left)?.declarations ?? []);
    if (!isHandedOver(node)) return;
    const wanted = fieldsOf(checker.getContextualType(node)).flatMap((field) => field.declarations ?? []);
    if (!wanted.some(isSpecField)) return;
    for (const { name, declarations = [] } of fieldsOf(checker.getTypeAtLocation(node)))
      if (declarations.some((each) => isHandWritten(each.getSourceFile().fileName))) add(node, name, wanted);
  }
  for (const file of program.getSourceFiles()) if (isHandWritten(file.fileName)) visit(file);
  return [...sites.values()];
}
