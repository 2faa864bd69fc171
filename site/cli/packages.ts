/**
 * Deno rechecks `node_modules` for each import of a package that is first reached through
 * `import()`, as every command is. Importing the commonest packages statically here saves 0.4 s.
 */

import "@preact/signals";
import "preact";
import "preact/hooks";
import "preact/jsx-runtime";
import "valibot";
