package core

import "slices"

// A SystemIdentity finds a system again after the code has changed. A label is not enough:
// an unnamed system is labelled by its line, and the line may move.
type SystemIdentity struct {
	// Label is its label in the run in which it was last found.
	Label string `json:"label"`
	// The rest is set only for an unnamed system. Its Group has Count unnamed systems with
	// the same Variable, which may be "". Index is its place among those.
	Group    string `json:"group,omitempty"`
	Variable string `json:"variable,omitempty"`
	Index    int    `json:"index,omitempty"`
	Count    int    `json:"count,omitempty"`
}

// IdentifySystem describes the system with a label.
func (w *World) IdentifySystem(label string) SystemIdentity {
	id := SystemIdentity{Label: label}
	if s := w.FindSystem(id); s != nil && s.Name == "" && !s.Builtin {
		id.Group, id.Variable = s.Group().String(), s.Variable
		alike := w.unnamedSystems(id)
		id.Index, id.Count = slices.Index(alike, s), len(alike)
	}
	return id
}

// FindSystem returns the system with an identity. It returns nil if there is none, or if it is not sure which.
func (w *World) FindSystem(id SystemIdentity) *System {
	if id.Count == 0 {
		if at := slices.IndexFunc(w.builtin.systems, func(s *System) bool { return s.Label == id.Label }); at >= 0 {
			return w.builtin.systems[at]
		}
		return nil
	}
	alike := w.unnamedSystems(id)
	if len(alike) != id.Count || id.Index < 0 || id.Index >= len(alike) {
		return nil
	}
	return alike[id.Index]
}

func (w *World) unnamedSystems(id SystemIdentity) (alike []*System) {
	for _, s := range w.builtin.systems {
		if s.Name == "" && !s.Builtin && s.Variable == id.Variable && s.Group().String() == id.Group {
			alike = append(alike, s)
		}
	}
	return alike
}
