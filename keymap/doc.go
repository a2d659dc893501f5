// Package keymap serves the sandbox, and can change in any release.
// It turns what a terminal reports into input for a sim and actions for the sandbox.
//
//   - [NewStroke] and [Mouse] read tcell's events.
//   - [Bindings] says whether a stroke is one of the sandbox's actions.
//   - [Held] takes the other strokes, works out which keys are down, and gives
//     each frame its input events.
package keymap
