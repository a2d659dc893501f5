// Package keymap turns what a terminal reports into input for a sim and actions
// for the sandbox.
//
//   - [NewStroke] and [Mouse] read tcell's events.
//   - [Bindings] says whether a stroke is one of the sandbox's actions.
//   - [Held] takes the other strokes, works out which keys are down, and gives
//     each frame its input events.
//   - [Script] gives the same events from a line such as "KeyD@1-60,Space@12".
package keymap
