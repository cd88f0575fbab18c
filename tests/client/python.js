/** Runs the project's Python, from which the page's tests take their expected values. */

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PYTHON = process.env.CANFIELD_TEST_PYTHON ?? `${ROOT}.venv/bin/python`;

/**
 * The value of a Python expression, by way of JSON. A dataclass becomes an object, as it does in a page.
 * @param {string} module The expression may use its names.
 * @param {string} expression
 */
export function python(module, expression) {
  const source = `import dataclasses, json, ${module}
print(json.dumps(eval(${JSON.stringify(expression)}, vars(${module})), default=dataclasses.asdict))`;
  return JSON.parse(execFileSync(PYTHON, ["-c", source], { cwd: ROOT, encoding: "utf8", maxBuffer: Infinity }));
}

/** By id, as the server writes them into a page. */
export const VARIANTS = python("replay", "dict(VARIANTS)");
