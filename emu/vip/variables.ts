export { variables } from "../chip8_language/variables.ts";
