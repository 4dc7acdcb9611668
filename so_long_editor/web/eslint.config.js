import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "fuzz/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["so_long_editor/web/tests/*"], languageOptions: { globals: globals.node } },
];
