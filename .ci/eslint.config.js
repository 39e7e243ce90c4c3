import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["target/", "src/web/vendor/"] },
  js.configs.recommended,
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.mts"] })),
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // Browser tests hand functions to the page, so they name its globals too.
  { files: ["src/**/*.js", "tests/**/*.mjs"], languageOptions: { globals: globals.browser } },
  // The oldest browsers that docs/integrating.md promises. `tsconfig.pages.json` holds the language to them.
  {
    ...compat.configs["flat/recommended"],
    files: ["src/**/*.js"],
    settings: {
      browsers: ["safari 15", "ios_saf 15.0-15.1", "chrome 90", "firefox 90"],
      // These are used only where a browser has them.
      polyfills: ["ClipboardItem", "location.ancestorOrigins"],
    },
    rules: {
      "compat/compat": "error",
      "no-restricted-properties": [
        "error",
        { property: "throwIfAborted" },
        { object: "AbortSignal" },
        { property: "showModal" },
      ],
    },
  },
];
