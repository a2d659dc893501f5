package inspect

import "github.com/ecs-sandbox/ecs-sandbox/ecs/value"

// A State is a resource that holds one of a few named values. As a resource it has the
// fields current and next, which only the edit [SetState] can change.
type State struct {
	Name    string
	Current string
	// Next is the value that has been requested, or "".
	Next string
	// Values lists them all, the initial one first. Do not change it.
	Values []string
}

// States returns the states, in the order defined.
func (w *World) States() (states []State) {
	for _, state := range w.core().States() {
		now := w.core().StateValue(state)
		states = append(states, State{state.Type.Name, now.Current, now.Next, state.Values})
	}
	return states
}

func (w *World) setState(name string, value value.Value) error {
	state, err := w.core().NamedState(name)
	if err != nil {
		return err
	}
	return w.core().RequestState(state, value.Text())
}
