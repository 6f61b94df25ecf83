import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-var": "error",
      "prefer-const": "error",
      // Users' text stays text: HTML goes in through `showFragment` alone.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property })),
      ],
    },
  },
  {
    // The written pages hold their scripts inline, so that each opens from disk.
    files: ["reports/*.js"],
    ignores: ["reports/play.js"],
    languageOptions: { sourceType: "script" },
  },
  { files: ["reports/play.js"], languageOptions: { globals: { progress: "readonly" } } },
  { files: ["reports/search.js"], languageOptions: { globals: { holdings: "readonly" } } },
  {
    files: ["reports/progress.js", "reports/holdings.js"],
    rules: { "no-unused-vars": ["error", { varsIgnorePattern: "^(progress|holdings)$" }] },
  },
];
