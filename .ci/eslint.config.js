import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.mts"] })),
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page, so they name its globals too.
  { files: ["src/**/*.js", "tests/**/*.mjs"], languageOptions: { globals: globals.browser } },
];
