import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        ...[
          "ImportExpression",
          "MetaProperty[meta.name='import']",
          "ImportDefaultSpecifier",
          "ImportNamespaceSpecifier",
          "ExportAllDeclaration",
          "ExportDefaultDeclaration",
          "ExportSpecifier",
          "ExportNamedDeclaration > VariableDeclaration[kind!='const']",
          "ExportNamedDeclaration > VariableDeclaration[declarations.length>1]",
          "ExportNamedDeclaration > VariableDeclaration > VariableDeclarator[id.type!='Identifier']",
          "ExportNamedDeclaration > FunctionDeclaration[generator=true]",
        ].map((selector) => ({
          selector,
          message: "app/client/bundles.py joins only named imports, and exported functions, classes and constants.",
        })),
      ],
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
          property,
          message: "Players' text must stay text: build elements instead.",
        })),
      ],
    },
  },
  {
    files: ["tests/client/**"],
    languageOptions: { globals: globals.node },
    rules: { "no-restricted-syntax": "off" },
  },
];
