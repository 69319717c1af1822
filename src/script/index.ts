/** Lua scripts for entities: see docs/scripting.md. Each export is documented where it is defined. */
export type { ScriptArguments, ScriptBinding, ScriptProperty, ScriptValue } from "./binding.ts";
export { scriptComponents, scriptRecords } from "./components.ts";
export { loadScripts } from "./load-scripts.ts";
export type { ScriptFault, Scripts } from "./scripts.ts";
