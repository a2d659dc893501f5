package core

import "slices"

// A SystemIdentity says which system is meant in a way that outlasts a change of code.
// The label of an unnamed system does not, since it is the line that it stands on.
type SystemIdentity struct {
	// Label is its label in the run in which it was last found.
	Label string `json:"label"`
	// The rest is set for an unnamed system. It is the Index'th of the Count in its
	// Group that have the same Variable, which may be none.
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

// FindSystem returns the system that has an identity, or nil unless that is sure.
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
