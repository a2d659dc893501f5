package inspect

// An UnknownNameError says that a world has nothing by some name.
type UnknownNameError struct {
	// Kind is what the name should stand for, such as "entity", "component" or "system".
	Kind, Name string
	message    string
}

// NewUnknownNameError returns an UnknownNameError.
func NewUnknownNameError(kind, name, message string) *UnknownNameError {
	return &UnknownNameError{kind, name, message}
}

func (e *UnknownNameError) Error() string { return e.message }
