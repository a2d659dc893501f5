// Package history serves the sandbox, and can change in any release.
// It lets a run go backwards.
//
// A journal holds all that came in: each frame's duration and input, and every
// edit. Keyframes hold the whole state now and then. To look at the past, the
// [History] restores the keyframe before it and runs forwards again, up to the
// next keyframe: if the hash is the same there, what it saw on the way really happened.
//
// A sim is opaque if it keeps state that no keyframe can hold, such as a variable in a Go closure.
// It is run again from the last keyframe that held everything, or from frame 0. To keep short steps
// back quick, history then keeps a snapshot after every system of the latest frames.
//
// Each type has one job. In the order in which to read them:
//
//   - [Track] knows what has happened: the journal, and which positions exist.
//   - runner takes one App along the track.
//   - archive keeps snapshots within a budget.
//   - replayer uses those three to get the world at any moment of the past.
//   - [Cursor] stands at one of those moments, or at a row or a line within a system.
//   - capture takes the snapshots for that, while it runs one turn.
//   - birthLog keeps who spawned each entity, by which it is found again after a reload.
//   - noteLog keeps log lines, warnings and errors.
//   - [History] makes history: it runs new frames, starts new futures, and changes its code.
package history
