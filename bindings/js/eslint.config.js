import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import ts from "typescript-eslint";

export default defineConfig(
  globalIgnores(["lib", "dist", "src/generated", "example/game.js"]),
  js.configs.recommended,
  ts.configs.recommended,
  // tsc checks every file, and knows the globals.
  { rules: { "no-undef": "off", eqeqeq: ["error", "smart"], "one-var": ["error", "never"] } },
);
