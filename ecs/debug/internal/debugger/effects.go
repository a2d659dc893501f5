package debugger

// Effects say what a command would do besides answering.
type Effects struct {
	// Advances is set if it runs forwards from the position, where new input belongs.
	Advances bool
	// Edits is set if it changes the run.
	Edits bool
	// WritesFile is set if it creates or replaces a file.
	WritesFile bool
}

// EffectsOf tells what a command would do, without doing it.
func EffectsOf(command Command) Effects {
	switch c := command.(type) {
	case Step:
		return Effects{Advances: !c.Back}
	case Continue:
		return Effects{Advances: true}
	case editCommand, Undo:
		return Effects{Edits: true}
	case Save, Record, Share:
		return Effects{WritesFile: true}
	}
	return Effects{}
}
