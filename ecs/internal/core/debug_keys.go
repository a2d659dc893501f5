package core

// askedKeys holds the keys that systems have asked Input about, so that the sandbox can
// leave them to the sim. It is not part of the world's state.
type askedKeys struct {
	codes map[string]bool
	every bool
}

// NoteKeyAsked remembers that a system has asked about a key. Inside Parallel it does nothing.
func (a *App) NoteKeyAsked(code string) {
	if !a.world.parallel && a.system != nil {
		a.NoteKeyBound(code)
	}
}

// NoteKeyBound is NoteKeyAsked for a key of a script's input map. A map asks about its keys only while one is down.
func (a *App) NoteKeyBound(code string) {
	if a.askedKeys.codes == nil {
		a.askedKeys.codes = map[string]bool{}
	}
	a.askedKeys.codes[code] = true
}

// HasNotedKey reports whether a key has been noted already.
func (a *App) HasNotedKey(code string) bool { return a.askedKeys.codes[code] }

// NoteEveryKeyAsked is for a system that takes the list of all keys that are down.
func (a *App) NoteEveryKeyAsked() { a.askedKeys.every = a.askedKeys.every || a.system != nil }

// HasAskedForKey reports whether a system has asked about a key. A snapshot does not know.
func (w *World) HasAskedForKey(code string) bool {
	return w.app != nil && (w.app.askedKeys.every || w.app.askedKeys.codes[code])
}

// RecentKeys lists the keys that Input has down, pressed or released.
func (a *App) RecentKeys() []string { return a.config.RecentKeys() }
