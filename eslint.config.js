import js from "@eslint/js";
import globals from "globals";

export default [
    js.configs.recommended,
    { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
    { files: ["runtime/hosts/web/page/**/*.js"], languageOptions: { globals: globals.browser } },
    {
        files: ["runtime/hosts/web/wasm/*.js", "tools/dev/benchmark/*.js", "tests/debugger/*.js"],
        languageOptions: { globals: globals.node },
    },
    {
        files: ["tools/editor_plugins/vscode/*.js"],
        languageOptions: { sourceType: "commonjs", globals: globals.node },
    },
    { files: ["tests/editor_plugins/*.js"], languageOptions: { globals: globals.node } },
    // Parts of the tests run in the page.
    { files: ["tests/web/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
