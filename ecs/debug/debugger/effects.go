package debugger

import "github.com/ecs-sandbox/ecs-sandbox/ecs/debug/command"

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
func EffectsOf(c command.Command) Effects {
	switch c := c.(type) {
	case command.Step:
		return Effects{Advances: !c.Back}
	case command.Continue:
		return Effects{Advances: true}
	case command.Undo, command.Set, command.Spawn, command.Insert, command.Remove, command.Despawn, command.Relate, command.SetState, command.Trigger,
		command.Press, command.Point, command.Send, command.Enable, command.Move, command.MaxFixedSteps:
		return Effects{Edits: true}
	case command.Save, command.Record, command.Share:
		return Effects{WritesFile: true}
	}
	return Effects{}
}
