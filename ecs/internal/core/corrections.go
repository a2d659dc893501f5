package core

import "slices"

// Corrected records that this run has met a result which the first release got
// wrong, so that a replay can say why an old recording differs. The reason is a
// clause such as "a script's local time is now UTC". It is no part of the state.
func (a *App) Corrected(reason string) {
	if !slices.Contains(a.corrections, reason) {
		a.corrections = append(a.corrections, reason)
	}
}

// Corrections returns the reasons that Corrected was given, each once.
func (a *App) Corrections() []string { return a.corrections }
