/** Some mice and headsets appear as gamepads, with no buttons or no stick, and are left out. */
export function connectedGamepads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((gamepad): gamepad is Gamepad =>
      gamepad !== null && gamepad.buttons.length > 0 && gamepad.axes.length > 1
    );
  } catch {
    // A host's permissions policy, or a frame's, can forbid gamepads.
    return [];
  }
}
