// Package dumbinit keeps Bubble Tea from questioning the terminal while the
// program starts.
//
// Bubble Tea's init asks for the background colour, and waits five seconds for a
// terminal that never answers, even if all the user wants is --help. It does not
// ask a dumb terminal. Go initialises packages in the order of their paths, as
// soon as their imports are ready, so one that imports only os gets in first.
package dumbinit

import "os"

var term, wasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") }

// Restore puts TERM back. Call it from a package that imports Bubble Tea, or in a process that will not get that far.
func Restore() {
	if wasSet {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
