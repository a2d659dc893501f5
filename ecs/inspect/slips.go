package inspect

// The codes of the warnings about a slip: a mistake in a script that JavaScript
// lets pass. Each warning has the line and the remedy.
const (
	// MissingField: a script read a field that is not there.
	MissingField = "missing-field"
	// NotANumber: a script wrote NaN to a component or resource.
	NotANumber = "nan"
	// WriteToHandle: a script used what ResMut or Local gives without calling get.
	WriteToHandle = "write-to-handle"
	// DroppedArgument: a script passed an argument or an option that has no effect.
	DroppedArgument = "dropped-argument"
	// SharedObject: a script sent or inserted one object twice, and then changed it.
	SharedObject = "shared-object"
)

// Overran is the code of the error of a script's system that was stopped for taking
// too much time or memory. Another run need not stop it at the same point.
const Overran = "overran"
