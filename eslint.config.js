import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv", "build", "dist", "site", "tests"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: "error", "prefer-const": "error", "no-eval": "error" },
  },
  // It must run in a browser that is too old for everything else.
  { files: ["**/welcome.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["**/offline.js"], languageOptions: { globals: { VERSION: false, FILES: false } } },
];
